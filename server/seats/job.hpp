#pragma once

#include <memory>
#include <optional>

#include "engine-core/game/ai/player.hpp"
#include "engine-core/table/table.hpp"
#include "server/seats/schedule.hpp"

namespace sixfold::server {

/// A position to search. Workers share it, and only read it.
struct SearchJob {
  /// For the table's present position, with the clock of its side to move.
  static std::shared_ptr<SearchJob> at(const Table& table, Purpose purpose, Ai ai, int lines = 1);

  /// What the side to move has left at this moment. Empty with no clock.
  [[nodiscard]] std::optional<SearchClock> clock_at(Time now) const;

  std::unique_ptr<const game::Game> game;
  Purpose purpose = Purpose::analysis;
  Ai ai;
  int lines = 1;
  Time created = now();
  TableId table;                     ///< Empty for a game that is at no table.
  Seq seq = 0;                       ///< The table's `position_seq`.
  std::optional<SearchClock> clock;  ///< As of `created`.
  std::optional<Millis> max_time;    ///< If it is to get less than its pool allows.
  JobId id = 0;                      ///< Given by Engines::search.
};

struct JobResult {
  SearchResult search;
  std::optional<chess::Opinions> opinions;  ///< For a hint in chess, if the pool has a farm.
  bool hurried = false;                     ///< A busy server gave it under half of its time.
  std::string engine;                       ///< The outside one. Empty for the built-in one.
};

}  // namespace sixfold::server
