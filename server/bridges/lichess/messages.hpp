#pragma once

#include <optional>
#include <string>
#include <variant>

#include "engine-core/chess/types.hpp"
#include "server/bridges/json.hpp"
#include "server/bridges/terms.hpp"

// The account, and the lines of its event stream.
namespace sixfold::server::bridges::lichess {

struct Player {
  std::string id;
  std::string name;
  bool bot = false;

  [[nodiscard]] bool is(const Player& other) const;
};

Player read_player(View json);

/// Empty for a variant other than standard chess, from any position, and Chess960.
std::optional<chess::Variant> read_variant(View json);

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

struct ChallengeEnded {
  std::string id;
  std::string how;  ///< Such as "canceled".
};

struct GameStarted {
  std::string id;
};

struct GameFinished {
  std::string id;
};

/// The empty alternative is an event of a type that we have no use for.
using Event = std::variant<std::monostate, Challenge, ChallengeEnded, GameStarted, GameFinished>;

Result<Event> read_event(View json);

}  // namespace sixfold::server::bridges::lichess
