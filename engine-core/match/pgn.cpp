#include "engine-core/match/pgn.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "engine-core/chess/pgn/pgn.hpp"
#include "engine-core/chess/score.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::match {
namespace {

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 16> text{};
  std::strftime(text.data(), text.size(), "%Y.%m.%d", localtime_r(&now, &local));
  return text.data();
}

std::string decimal(const char* format, double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), format, value);
  return text.data();
}

std::string comment(const MoveInfo& info) {
  std::string time = decimal("%.3fs", static_cast<double>(info.time_us) / 1e6);
  if (!info.score) return time;
  const auto mate = chess::mate_in_moves(*info.score);
  const std::string score = mate ? (*mate > 0 ? "+M" : "-M") + std::to_string(std::abs(*mate))
                                 : decimal("%+.2f", *info.score / 100.0);
  return score + "/" + std::to_string(info.depth) + " " + time;
}

/// In the words of the PGN standard.
std::string termination(const GameRecord& record) {
  if (record.adjudicated) return "adjudication";
  if (record.faults.empty()) return "normal";
  const FaultKind kind = record.faults.back().fault.kind;
  if (kind == FaultKind::time_loss) return "time forfeit";
  return kind == FaultKind::illegal_move ? "rules infraction" : "abandoned";
}

}  // namespace

std::string to_pgn(const GameRecord& record, const Plan& plan, const Summary& summary) {
  const auto player = [&](int seat) { return plan.player_at(seat, record); };
  const auto clock = [&](int seat) {
    const auto& control = plan.players[player(seat)].limits.clock;
    return control ? to_text(*control) : "-";
  };
  const chess::History& history = game::chess_history(*record.game);
  chess::PgnGame pgn{.start = history.positions().front(),
                     .tags = {{"Event", "Sixfold match"},
                              {"Date", today()},
                              {"Round", std::to_string(record.number + 1)},
                              {"White", summary.names[player(0)]},
                              {"Black", summary.names[player(1)]},
                              {"Termination", termination(record)}}};
  if (clock(0) == clock(1)) {
    pgn.tags.emplace_back("TimeControl", clock(0));
  } else {
    pgn.tags.emplace_back("WhiteTimeControl", clock(0));
    pgn.tags.emplace_back("BlackTimeControl", clock(1));
  }
  pgn.result = record.place(0) == record.place(1) ? "1/2-1/2"
               : record.place(0) == 1             ? "1-0"
                                                  : "0-1";

  auto& moves = pgn.main_line.moves;
  for (const chess::Move move : history.moves()) moves.push_back({.move = move, .comment = "book"});
  for (std::size_t index = 0; index < record.move_infos.size(); ++index) {
    moves[record.opening_plies + index].comment = comment(record.move_infos[index]);
    moves[record.opening_plies + index].clock_ms = record.move_infos[index].clock_ms;
  }
  std::string& last_comment = moves.empty() ? pgn.main_line.comment : moves.back().comment;
  last_comment += (moves.empty() ? "" : ", ") +
                  (record.faults.empty() ? record.ending() : record.faults.back().fault.message);
  return to_pgn(pgn);
}

}  // namespace sixfold::match
