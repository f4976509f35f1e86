#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine-core/base/time.hpp"
#include "engine-core/game/outcome.hpp"
#include "engine-core/table/account.hpp"
#include "engine-core/table/time_control.hpp"

// What can happen at a table. Events are stored for good: a later release may add kinds and
// fields, and must go on reading these. api/protocol.schema.json describes each one.
namespace sixfold {

using game::Side;
using TableId = std::string;
constexpr std::size_t table_id_length = 12;

/// An event's number at its table, from 1 with no gaps.
using Seq = std::int32_t;

struct Ai {
  static constexpr int default_level = 3;

  int level = default_level;
  /// The outside engine that plays, if any. The level is then that of its built-in stand-in.
  std::string engine;
};

using Occupant = std::variant<Account, Ai>;

enum class Offer { stop, take_back };
constexpr std::array all_offers{Offer::stop, Offer::take_back};

enum class Presence { here, away, stand_in };
enum class CloseReason { host, expired, declined, aborted, no_first_move, by_operator };

namespace event {

struct Created {
  Account host;
  std::string rules;
  std::optional<std::string> profile;  ///< A rules file with the parameters played by.
  std::string position;
  std::string sides;
  int rounds = 0;
  std::optional<int> goal;  ///< Tables from before there were goals have none.
  std::optional<TimeControl> clock;
  bool listed = true;
  bool rated = false;
  bool ready_check = false;
  bool drawn = false;  ///< The position was drawn by lot, as in Chess960.
};

struct Invited {
  Side side = 0;
  Account account;
};

struct Seated {
  Side side = 0;
  Occupant occupant;
};

struct Vacated {
  Side side = 0;
  bool declined = false;  ///< By the one who was invited.
};

struct ReadySet {
  Side side = 0;
  bool ready = false;
};

struct Started {};

struct Stepped {
  struct Lag {
    Millis refund = 0;
    Millis quota = 0;  ///< For the next action.
  };

  Side side = 0;
  std::string action;
  std::string notation;
  std::optional<Millis> clock;  ///< What `side` has left afterwards.
  std::optional<Lag> lag;
  /// The level of the built-in AI, if it acted for an absent person or for an outside engine.
  std::optional<int> stand_in;
  bool hurried = false;  ///< A busy server gave the AI under half of its time to think.
};

struct AutoClaimSet {
  Side side = 0;
  bool enabled = false;
};

struct Offered {
  Side side = 0;
  Offer offer = Offer::stop;
};

struct OfferRejected {
  Side side = 0;
  Offer offer = Offer::stop;
};

struct TakenBack {
  int steps = 0;
  /// What each seat has afterwards. Where it is empty, banks of time stay as they are.
  std::vector<Millis> clocks;
};

/// The side to move has had a hint in this position.
struct Hinted {
  Side side = 0;
};

struct PresenceSet {
  Side side = 0;
  Presence presence = Presence::here;
};

/// Play goes on after an outage, whose time nobody pays for.
struct Resumed {
  Time since = 0;  ///< When all was last known to be well.
};

/// Wherever an earlier event names the account `was`, it now means this one. Two ids differ when a
/// guest has logged in, or an account is deleted.
struct AccountChanged {
  std::string was;
  Account account;
};

struct Finished {
  game::Outcome outcome;
};

struct Closed {
  CloseReason reason = CloseReason::host;
  std::string note;  ///< Why an invitation was declined, if that was said.
};

}  // namespace event

using EventBody =
    std::variant<event::Created, event::Invited, event::Seated, event::Vacated, event::ReadySet,
                 event::Started, event::Stepped, event::AutoClaimSet, event::Offered,
                 event::OfferRejected, event::TakenBack, event::PresenceSet, event::Resumed,
                 event::Finished, event::Closed, event::Hinted, event::AccountChanged>;

/// The account that an event names, or null. None names two: the store's look-up counts on that.
template <class Body>
  requires std::same_as<std::remove_const_t<Body>, EventBody>
auto account_in(Body& body) -> decltype(&std::get<event::Created>(body).host) {
  if (auto* created = std::get_if<event::Created>(&body)) return &created->host;
  if (auto* invited = std::get_if<event::Invited>(&body)) return &invited->account;
  if (auto* seated = std::get_if<event::Seated>(&body))
    return std::get_if<Account>(&seated->occupant);
  if (auto* changed = std::get_if<event::AccountChanged>(&body)) return &changed->account;
  return nullptr;
}

struct Event {
  Seq seq = 0;
  Time at = 0;
  EventBody body;
  std::string cause;  ///< The key of the command behind it, if any. Clients never see it.
  /// How long the event before this one took to be stored and told. No clock ran meanwhile.
  Millis excused = 0;
};

}  // namespace sixfold
