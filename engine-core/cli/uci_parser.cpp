#include "engine-core/cli/uci_parser.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/match/engine_options.hpp"

namespace sixfold::cli {
namespace {

constexpr std::int64_t any_size = std::numeric_limits<std::int64_t>::max();

/// About a year, which leaves room to reckon in microseconds.
constexpr std::int64_t longest_time_ms = std::int64_t{1} << 35;
constexpr std::int64_t most_moves = 1000;

/// With `go mate N` alone, the search gives up at this depth. Pruning can hide a mate until well
/// past its own length.
constexpr int depth_for_mate(int moves) { return 4 * moves + 12; }

struct Parameter {
  std::string_view name;
  std::int64_t least;
  std::int64_t most;
};

// A number outside its range is moved into it. Clients send a clock below zero, for one.
constexpr auto parameters = std::to_array<Parameter>({
    {"wtime", 0, longest_time_ms},
    {"btime", 0, longest_time_ms},
    {"winc", 0, longest_time_ms},
    {"binc", 0, longest_time_ms},
    {"movetime", 0, longest_time_ms},
    {"movestogo", 0, most_moves},
    {"depth", 1, chess::max_search_depth},
    {"nodes", 1, any_size},
    {"mate", 1, most_moves},
});

bool is_keyword(std::string_view given) {
  const std::string word = lower_case(given);
  return word == "searchmoves" || word == "ponder" || word == "infinite" ||
         std::ranges::contains(parameters, word, &Parameter::name);
}

class GoReader {
 public:
  explicit GoReader(const chess::Position& position) : position_(position) {}

  Go read(Words words) {
    for (auto at = words.begin(); at != words.end();) {
      const auto next = std::find_if(at + 1, words.end(), is_keyword);
      take(lower_case(*at), {at + 1, next});
      at = next;
    }
    set_limits();
    return std::move(go_);
  }

 private:
  void take(std::string_view word, Words values) {
    const auto* parameter = std::ranges::find(parameters, word, &Parameter::name);
    if (word == "searchmoves") {
      for (const std::string_view move : std::exchange(values, {})) take_move(move);
    } else if (word == "ponder" || word == "infinite") {
      (word == "ponder" ? go_.ponder : go_.infinite) = true;
    } else if (parameter != parameters.end()) {
      take_number(*parameter, values.empty() ? "" : values.front());
      if (!values.empty()) values = values.subspan(1);
    } else {
      go_.complaints.push_back("go does not know " + quote(word));
    }
    if (!values.empty()) go_.complaints.push_back("go passes over " + quote(joined(values)));
  }

  void take_move(std::string_view text) {
    const auto move = parse_move(position_, text);
    if (!move) {
      go_.complaints.push_back("searchmoves: " + move.error().message);
    } else if (!std::ranges::contains(go_.search_options.only_moves, *move)) {
      go_.search_options.only_moves.push_back(*move);
    }
  }

  void take_number(const Parameter& parameter, std::string_view text) {
    if (const auto number = match::read_number("", text, -any_size, any_size)) {
      numbers_[parameter.name] = std::clamp(*number, parameter.least, parameter.most);
    } else {
      go_.complaints.push_back(std::string(parameter.name) + " needs a whole number, not " +
                               quote(text));
    }
  }

  [[nodiscard]] std::optional<std::int64_t> number(std::string_view name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
  }

  void set_limits() {
    SearchLimits& limits = go_.limits;
    limits.depth = number("depth");
    limits.nodes = number("nodes");
    go_.search_options.mate = number("mate");
    // A bare `go` is an analysis. One whose limits made no sense takes the default time.
    go_.infinite = go_.infinite || (numbers_.empty() && go_.complaints.empty() && !go_.ponder);
    if (go_.infinite) {
      limits.depth = limits.depth.value_or(chess::max_search_depth);
      return;
    }
    limits.time_ms = number("movetime");
    const bool white = position_.turn() == chess::white;
    if (const auto left = number(white ? "wtime" : "btime")) {
      limits.clock = {*left, number(white ? "winc" : "binc").value_or(0),
                      static_cast<int>(number("movestogo").value_or(0))};
    }
    if (go_.search_options.mate && !limits.depth && !limits.nodes && !limits.time_ms &&
        !limits.clock) {
      limits.depth = std::min(depth_for_mate(*go_.search_options.mate), chess::max_search_depth);
    }
  }

  const chess::Position& position_;
  Go go_;
  std::map<std::string_view, std::int64_t> numbers_;
};

}  // namespace

std::string joined(Words words) {
  std::string text;
  for (const std::string_view word : words) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

Go read_go(Words words, const chess::Position& position) { return GoReader(position).read(words); }

}  // namespace sixfold::cli
