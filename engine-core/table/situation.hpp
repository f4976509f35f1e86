#pragma once

#include "engine-core/base/error.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/game/ruling.hpp"
#include "engine-core/table/command.hpp"
#include "engine-core/table/table.hpp"

namespace sixfold {

using Events = std::vector<EventBody>;

/// The events that a command causes, or the reason to refuse it.
using Decision = Result<Events>;

/// A command at a table, with the checks that many commands share.
struct Situation {
  const Table& table;
  const Command& command;
  Time now;

  /// The seat that the command's author holds, or for which the AI that sent it moves.
  [[nodiscard]] const Seat* own_seat() const;
  [[nodiscard]] Result<const Seat*> require_seat() const;
  [[nodiscard]] Result<void> require_status(Status wanted) const;

  /// Before the game, whether the author may add to the log. Nobody can use up another's share.
  [[nodiscard]] Result<void> require_room() const;
};

// Commands about the table and its seats, in seating.cpp.
Decision decide(const Situation& at, const command::Create& create);
Decision decide(const Situation& at, const command::Sit& sit);
Decision decide(const Situation& at, const command::SeatAi& seat);
Decision decide(const Situation& at, const command::Vacate& vacate);
Decision decide(const Situation& at, const command::SetReady& set);
Decision decide(const Situation& at, const command::Decline& decline);
Decision decide(const Situation& at, const command::Close& close);
Decision decide(const Situation& at, const command::End& end);
Decision decide(const Situation& at, const command::Separate& separate);
Decision decide(const Situation& at, const command::ChangeAccount& change);

// Commands during the game, in playing.cpp.
Decision decide(const Situation& at, const command::Act& act);
Decision decide(const Situation& at, const command::Resign& resign);
Decision decide(const Situation& at, const command::Abort& abort);
Decision decide(const Situation& at, const command::Claim& claim);
Decision decide(const Situation& at, const command::SetAutoClaim& set);
Decision decide(const Situation& at, const command::MakeOffer& make);
Decision decide(const Situation& at, const command::RejectOffer& reject);
Decision decide(const Situation& at, const command::TakeHint& take);
Decision decide(const Situation& at, const command::SetPresence& set);
Decision decide(const Situation& at, const command::ClaimAbsence& claim);

/// The ruling that stops the game, unless an AI seat has something to play for.
Result<event::Stepped> stop_game(const Table& table, Time now);

/// The event of a ruling, if the game allows it.
Result<event::Stepped> rule(const Table& table, game::Ruling ruling, Time now);

}  // namespace sixfold
