#include "engine-core/chess/uci/report.hpp"

#include <algorithm>
#include <charconv>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::uci {
namespace {

template <class Number>
void read_into(Number& number, std::string_view text) {
  std::from_chars(text.data(), text.data() + text.size(), number);
}

std::optional<chess::Move> legal_move(const chess::Position& position, std::string_view text) {
  const auto from = chess::parse_square(text.substr(0, 2));
  for (const chess::Move move : legal_moves(position)) {
    if (move.from() == from && to_uci(move, position.variant()) == text) return move;
  }
  return std::nullopt;
}

void cut_to_legal(chess::Position position, std::vector<std::string>& actions) {
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const auto move = legal_move(position, actions[index]);
    if (!move) {
      actions.resize(index);
      return;
    }
    position = position.after(*move);
  }
}

}  // namespace

Report::Report(const chess::Position& position, int lines) : position_(position) {
  result_.lines.resize(std::min<std::size_t>(std::max(lines, 1), legal_moves(position).size()));
}

void Report::note(std::span<const std::string_view> words) {
  SearchLine line;
  bool scored = false;
  std::size_t rank = 1;
  for (std::size_t at = 1; at + 1 < words.size() && words[at] != "string"; ++at) {
    const std::string_view key = words[at];
    const std::string_view value = words[at + 1];
    if (key == "depth") {
      read_into(depth_, value);
    } else if (key == "seldepth") {
      read_into(result_.selective_depth, value);
    } else if (key == "nodes") {
      read_into(result_.nodes, value);
    } else if (key == "tbhits") {
      read_into(result_.tablebase_hits, value);
    } else if (key == "multipv") {
      read_into(rank, value);
    } else if (key == "cp") {
      scored = true;
      line.score = std::clamp(parse_int(value).value_or(0), -chess::max_score, chess::max_score);
    } else if (key == "mate") {
      scored = true;
      line.mate = parse_int(value);
      line.score = line.mate ? chess::score_of_mate(*line.mate) : 0;
    } else if (key == "pv") {
      line.actions.assign(words.begin() + static_cast<std::ptrdiff_t>(at) + 1, words.end());
      break;
    }
  }
  if (rank < 1 || rank > result_.lines.size()) return;
  // Depth, score and line need not come together.
  SearchLine& known = result_.lines[rank - 1];
  if (!line.actions.empty()) known.actions = std::move(line.actions);
  if (!scored) return;
  known.score = line.score;
  known.mate = line.mate;
  result_.depth = depth_;
}

Result<SearchResult> Report::finish(std::string_view best_move) {
  if (!legal_move(position_, best_move)) {
    return refuse(ErrorCode::illegal_action, "chose the illegal move " + quote(best_move));
  }
  auto& lines = result_.lines;
  for (SearchLine& line : lines) cut_to_legal(position_, line.actions);
  if (lines.front().actions.empty()) lines.front().actions = {std::string(best_move)};
  std::erase_if(lines, [](const SearchLine& line) { return line.actions.empty(); });

  const auto best = std::ranges::find(lines, best_move, [](const SearchLine& line) {
    return std::string_view(line.actions.front());
  });
  if (best != lines.end()) {
    std::rotate(lines.begin(), best, best + 1);
  } else {
    // An engine that plays below its strength may choose a move that it has not reported.
    lines.front().actions = {std::string(best_move)};
  }
  return std::move(result_);
}

}  // namespace sixfold::uci
