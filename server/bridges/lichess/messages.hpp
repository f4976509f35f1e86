#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine-core/chess/history.hpp"
#include "server/bridges/json.hpp"
#include "server/bridges/terms.hpp"
#include "server/runtime/clock.hpp"

// Players, challenges and games, as a site's streams describe them.
namespace sixfold::server::bridges::lichess {

struct Player {
  std::string id;
  std::string name;
  bool bot = false;

  [[nodiscard]] bool is(const Player& other) const;
};

Player read_player(View json);

/// The id of a game or a challenge, which is safe in a path.
Result<std::string> read_id(View json);

struct Challenge {
  std::string id;
  Player challenger;
  bool rated = false;
  bool playable = false;       ///< Whether we know its rules.
  std::optional<Clock> clock;  ///< Empty for correspondence, and for no limit.
  std::string summary;         ///< Such as "10+5, rated, chess960".
};

Result<Challenge> read_challenge(View json);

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
