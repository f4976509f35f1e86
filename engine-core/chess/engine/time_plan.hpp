#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "engine-core/base/search.hpp"

namespace sixfold::chess {

/// How sure the search is of its move, after a depth.
struct Confidence {
  int stable_depths = 0;     ///< For how many depths the best move has stayed the same.
  int effort_percent = 100;  ///< The share of all nodes that went into that move.
  int score_drop = 0;        ///< Since the last few depths, in hundredths of a pawn.
};

/// What one move may take of a clock.
struct Allowance {
  std::int64_t usual_ms;  ///< No new depth is begun after this, in a position of usual difficulty.
  std::int64_t most_ms;

  static Allowance of(const SearchClock& clock, int overhead_ms);

  /// `usual_ms`, stretched by doubt and shrunk by confidence.
  [[nodiscard]] std::int64_t planned_ms(const Confidence& confidence) const;
};

/// Decides when a search ends for time.
class TimePlan {
 public:
  TimePlan(const SearchLimits& limits, int overhead_ms, const std::atomic<bool>* pondering);

  [[nodiscard]] std::int64_t elapsed_ms() const;

  /// Whether the search must stop in the middle of a depth.
  bool expired();

  /// Whether another depth is not worth beginning. Time spent pondering counts towards it.
  bool enough(const Confidence& confidence);

 private:
  bool pondering();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const std::atomic<bool>* pondering_;
  std::int64_t pondered_ms_ = 0;
  std::optional<std::int64_t> most_ms_;
  std::optional<Allowance> allowance_;
};

}  // namespace sixfold::chess
