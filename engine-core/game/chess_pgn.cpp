#include "engine-core/game/chess_pgn.hpp"

#include "engine-core/chess/pgn/pgn.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::game {
namespace {

std::string result_of(const Outcome& outcome) {
  if (outcome.places[0] == outcome.places[1]) return "1/2-1/2";
  return outcome.places[0] == 1 ? "1-0" : "0-1";
}

/// In the words of the PGN standard.
std::string termination(EndReason reason) {
  if (reason == EndReason::timeout) return "time forfeit";
  return reason == EndReason::abandonment ? "abandoned" : "normal";
}

}  // namespace

std::string write_pgn(const Game& game,
                      const std::vector<std::pair<std::string, std::string>>& tags,
                      std::span<const std::int64_t> clocks_ms,
                      std::span<const std::string> comments) {
  const chess::History& history = chess_history(game);
  chess::PgnGame record{.start = history.positions().front(), .tags = tags};
  for (std::size_t i = 0; i < history.moves().size(); ++i) {
    record.main_line.moves.push_back({.move = history.moves()[i]});
    if (i < clocks_ms.size()) record.main_line.moves.back().clock_ms = clocks_ms[i];
    if (i < comments.size()) record.main_line.moves.back().comment = comments[i];
  }
  if (const auto outcome = game.outcome()) {
    record.result = result_of(*outcome);
    std::erase_if(record.tags, [](const auto& tag) { return tag.first == "Termination"; });
    record.tags.emplace_back("Termination", termination(outcome->reason));
  }
  return to_pgn(record);
}

}  // namespace sixfold::game
