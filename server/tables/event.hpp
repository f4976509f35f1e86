#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "server/accounts/account.hpp"
#include "server/runtime/clock.hpp"
#include "server/tables/time_control.hpp"
#include "sixfold/game/outcome.hpp"

// What can happen at a table. Events are stored for good: a later release may add kinds and
// fields, and must go on reading these. api/protocol.schema.json describes each one.
namespace sixfold::server {

using game::Side;
using TableId = std::string;

/// An event's number at its table, from 1 with no gaps.
using Seq = std::int32_t;

struct Ai {
  static constexpr int default_level = 3;

  int level = default_level;
};

using Occupant = std::variant<Account, Ai>;

namespace event {

struct Created {
  Account host;
  std::string rules;
  std::optional<std::string> profile;  ///< A rules file with the parameters played by.
  std::string position;
  std::string sides;
  int rounds = 0;
  std::optional<TimeControl> clock;
  bool listed = true;
  bool rated = false;
};

struct Seated {
  Side side = 0;
  Occupant occupant;
};

struct Vacated {
  Side side = 0;
};

struct Started {};

struct Stepped {
  Side side = 0;
  std::string action;
  std::string notation;
  std::optional<Millis> clock;  ///< What `side` has left afterwards.
};

struct AutoClaimSet {
  Side side = 0;
  bool enabled = false;
};

/// Gives back the time that has passed since the last step, because nobody could play.
struct Resumed {};

struct Finished {
  game::Outcome outcome;
};

struct Closed {
  bool expired = false;  ///< Else the host closed it.
};

}  // namespace event

using EventBody =
    std::variant<event::Created, event::Seated, event::Vacated, event::Started, event::Stepped,
                 event::AutoClaimSet, event::Resumed, event::Finished, event::Closed>;

struct Event {
  Seq seq = 0;
  Time at = 0;
  EventBody body;
  std::string cause;  ///< The key of the command behind it, if any. Clients never see it.
};

}  // namespace sixfold::server
