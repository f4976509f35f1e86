#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"

namespace sixfold::server {

/// What is kept of a finished table for histories and ratings.
struct Settlement {
  struct Placed {
    Side side = 0;
    Occupant occupant;
    int place = 0;
    std::optional<int> team;
    std::optional<double> score;
  };

  TableId table;
  std::string rules;
  std::optional<TimeControl> clock;
  bool listed = false;
  bool rated = false;
  game::EndReason reason{};
  std::size_t steps = 0;
  Time at = 0;
  std::optional<int> ladder_level;
  std::vector<Placed> seats;
  std::vector<Side> no_shows;  ///< At a tournament's table. They are not rated, nor rated against.
};

/// The table must be finished.
Settlement settlement_of(const Table& table);

namespace sql {

/// In one transaction, marks the tables as settled, writes their results in this order, and changes
/// the ratings. It passes over any that is settled already.
void settle(db::Connection& db, std::span<const Settlement> games);

}  // namespace sql

}  // namespace sixfold::server
