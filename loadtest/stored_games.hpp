#pragma once

#include <deque>
#include <string>

#include "loadtest/report.hpp"
#include "loadtest/script.hpp"

// What is done in the server's database, behind its back.
namespace sixfold::load {

/// Checks that every acknowledged step is stored, in its place. Each that is not is a fault.
void audit(const std::string& database, const std::deque<Receipt>& receipts, Report& report);

/// What the relations that keep games for good take on disk, with their indexes and free space, for
/// each finished game.
double bytes_per_finished_game(const std::string& database);

/// Stores finished games numbered from `first` to `last`, among this many invented players. Each
/// has its table, its result, two seats and an empty log.
void invent_games(const std::string& database, int first, int last, int players);

/// The account of an invented player, counted from 0.
std::string invented_player(int number);

}  // namespace sixfold::load
