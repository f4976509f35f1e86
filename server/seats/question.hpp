#pragma once

#include <memory>
#include <optional>

#include "engine-core/base/search.hpp"
#include "engine-core/table/table.hpp"
#include "server/seats/schedule.hpp"

namespace sixfold::server {

/// A position to think about. Threads share it, and only read it.
struct Question {
  /// About the table's present position, with the clock of its side to move.
  Question(const Table& about, Purpose purpose, Ai ai, int lines, Time now);

  /// About a game that is at no table, and has no clock.
  Question(std::unique_ptr<const game::Game> game, Purpose purpose, Ai ai, int lines, Time now);

  /// What the side to move has left at this moment. Empty with no clock.
  [[nodiscard]] std::optional<SearchClock> clock_at(Time now) const;

  TableId table;
  Seq seq = 0;  ///< The table's `position_seq`.
  std::unique_ptr<const game::Game> game;
  Purpose purpose;
  Ai ai;
  int lines;
  Time asked;
  std::optional<SearchClock> clock;       ///< As of `asked`.
  std::optional<Millis> longest_thought;  ///< If it is to get less than its pool allows.
};

}  // namespace sixfold::server
