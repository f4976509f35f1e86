#pragma once

#include <optional>

#include "server/tables/command.hpp"
#include "server/tables/refusal.hpp"
#include "server/tables/table.hpp"

// The rules of a table. These functions know no socket, database or clock: the same table, command
// and time always give the same events. New events are folded into the table, where the caller
// finds them after those that it had.
namespace sixfold::server {

/// A table that has not filled in this time closes.
constexpr Millis max_waiting_time = 6 * 60 * 60 * 1000;

/// A game of this many steps is stopped. Only a game with no round limit can get there.
constexpr std::size_t max_steps = 20'000;

/// Bounds the events that commands other than moves can add to one table's log.
constexpr std::size_t max_seat_changes = 500;

/// Carries out a command, after whatever was due before it, so a move cannot beat a fallen flag.
/// Returns the last event that the command caused. A refused or resent command causes none.
Refusable<Seq> execute(Table& table, const Command& command, Time now);

/// Lets happen what needs no command: a start, a flag, an automatic claim, an end, an expiry.
void advance(Table& table, Time now);

/// Goes on after an outage, whose time nobody pays for.
void resume(Table& table, Time now);

/// When `advance` next has something to do, if no command comes first.
std::optional<Time> next_deadline(const Table& table);

}  // namespace sixfold::server
