#pragma once

#include <optional>

#include "engine-core/base/error.hpp"
#include "engine-core/table/command.hpp"
#include "engine-core/table/table.hpp"

// The rules of a table. These functions know no socket, database or clock: the same table, command
// and time always give the same events. New events are folded into the table, where the caller
// finds them after those that it had.
namespace sixfold {

/// A table that has not started in this time closes.
constexpr Millis max_waiting_time = one_day / 4;
constexpr Millis max_waiting_time_for_days = 14 * one_day;

/// Sooner, if nobody sits at it or is invited: this long after its last event.
constexpr Millis max_empty_time = one_day / 24;

/// A game with no clock closes after this long without a step, or after `max_waiting_time` if some
/// side has never acted.
constexpr Millis max_idle_time = 30 * one_day;

/// A game of this many steps is stopped. Only a game with no round limit can get there.
constexpr std::size_t max_steps = 20'000;

// These bound the events that commands other than moves can add to one table's log.
constexpr int max_changes_by_host = 500;
constexpr int max_changes_by_visitor = 40;
constexpr std::size_t max_waiting_events = 5000;
constexpr int max_requests_per_seat = 200;

/// The game that a Create from this host would start, or why it would be refused.
Result<std::unique_ptr<game::Game>> game_for(const command::Create& create, const Account& host);

/// The Create with which a player of a game that is over opens its rematch, or joins it.
Result<command::Create> rematch_of(const Table& table, const Account& asker);

/// Carries out a command, after whatever was due before it, so a move cannot beat a fallen flag.
/// Returns the last event that the command caused. A refused or resent command causes none.
Result<Seq> execute(Table& table, const Command& command, Time now);

/// Whether a table that exists would carry out the command as it stands, an action's legality
/// apart.
Result<void> would_allow(const Table& table, const Command& command, Time now);

/// Lets happen what needs no command: a start, a flag, an automatic claim, an end, an expiry.
void advance(Table& table, Time now);

/// Goes on after an outage that began no sooner than `since`. Nobody pays for its time.
void resume(Table& table, Time since, Time now);

/// When `advance` next has something to do, if no command comes first.
std::optional<Time> next_deadline(const Table& table);

}  // namespace sixfold
