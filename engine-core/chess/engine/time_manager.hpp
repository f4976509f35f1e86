#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "engine-core/base/search.hpp"

namespace sixfold::chess {

/// How settled the best move is, after an iteration.
struct Stability {
  int stable_depths = 0;     ///< For how many depths the best move has stayed the same.
  int effort_percent = 100;  ///< The share of all nodes that went into that move.
  int score_drop = 0;        ///< Since the last few depths, in hundredths of a pawn.
};

/// What one move may take of a clock.
struct TimeBudget {
  std::int64_t soft_ms;  ///< No new iteration begins after this, in a usual position.
  std::int64_t hard_ms;

  static TimeBudget of(const SearchClock& clock, int overhead_ms);

  /// `soft_ms`, scaled by best-move stability, node effort and score drop.
  [[nodiscard]] std::int64_t scaled_soft_ms(const Stability& signals) const;
};

/// Time management, with a soft limit between iterations and a hard one within them.
class TimeManager {
 public:
  TimeManager(const SearchLimits& limits, int overhead_ms, const std::atomic<bool>* pondering);

  [[nodiscard]] std::int64_t elapsed_ms() const;

  /// Whether the search must stop in the middle of a depth.
  bool past_hard_limit();

  /// Whether another depth is not worth beginning. Time spent pondering counts towards it.
  bool past_soft_limit(const Stability& signals);

 private:
  bool pondering();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const std::atomic<bool>* pondering_;
  std::int64_t pondered_ms_ = 0;
  std::optional<std::int64_t> hard_ms_;
  std::optional<TimeBudget> budget_;
};

}  // namespace sixfold::chess
