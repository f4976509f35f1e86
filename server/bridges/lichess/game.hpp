#pragma once

#include <array>
#include <string>

#include "engine-core/chess/history.hpp"
#include "server/bridges/lichess/messages.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server::bridges::lichess {

/// A game as its stream last described it, with every move checked against the rules.
struct Game {
  struct Seat {
    Player player;
    Millis left = 0;
    Millis increment = 0;
    bool offers_draw = false;
    bool asks_takeback = false;
  };

  chess::History history;
  chess::Color color = chess::white;  ///< Ours.
  std::array<Seat, 2> seats;
  bool timed = false;
  std::string status;
  std::string winner;

  [[nodiscard]] const Seat& us() const { return seats[color]; }
  [[nodiscard]] const Seat& them() const { return seats[chess::opponent(color)]; }
  [[nodiscard]] bool over() const { return status != "started" && status != "created"; }
  [[nodiscard]] bool our_turn() const;

  /// Such as "1-0 (mate)" or "aborted".
  [[nodiscard]] std::string result_text() const;
};

/// Reads a `gameFull` line. A variant that we do not know is refused as `unknown_rules`.
Result<Game> read_game(View json, const Player& account);

/// The game after a `gameState` line.
Result<Game> read_state(View json, Game game);

}  // namespace sixfold::server::bridges::lichess
