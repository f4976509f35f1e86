#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "engine-core/game/ai/player.hpp"
#include "engine-core/table/timing.hpp"
#include "server/runtime/secrets.hpp"
#include "server/seats/schedule.hpp"

namespace sixfold::server {

/// A position to search. Workers share it, and only read it.
struct SearchJob {
  /// For the table's present position, with the clock of its side to move.
  static std::shared_ptr<SearchJob> at(const Table& table, Purpose purpose, Ai ai, int lines = 1) {
    auto job = std::make_shared<SearchJob>(table.game().clone(), purpose, std::move(ai), lines);
    job->table = table.id();
    job->seq = table.position_seq();
    if (const auto left = time_left(table, table.game().turn(), job->created)) {
      job->clock = {.left_ms = *left, .increment_ms = table.settings().clock->increment};
    }
    return job;
  }

  /// What the side to move has left at this moment. Empty with no clock.
  [[nodiscard]] std::optional<SearchClock> clock_at(Time now) const {
    return clock.transform([&](SearchClock then) {
      then.left_ms = std::max<Millis>(then.left_ms - (now - created), 1);
      return then;
    });
  }

  std::unique_ptr<const game::Game> game;
  Purpose purpose = Purpose::analysis;
  Ai ai;
  int lines = 1;
  Time created = now();
  std::uint64_t seed = random_number();
  TableId table;                     ///< Empty for a game that is at no table.
  Seq seq = 0;                       ///< The table's `position_seq`.
  std::optional<SearchClock> clock;  ///< As of `created`.
  std::optional<Millis> max_time;    ///< If it is to get less than its pool allows.
  JobId id = 0;                      ///< Given by Engines::search.
};

struct JobResult {
  SearchResult search;
  std::optional<chess::Opinions> opinions;  ///< For a hint or an analysis in chess.
  bool hurried = false;                     ///< A busy server gave it under half of its time.
  std::string engine;                       ///< The outside one. Empty for the built-in one.
};

}  // namespace sixfold::server
