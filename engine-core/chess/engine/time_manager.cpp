#include "engine-core/chess/engine/time_manager.hpp"

#include <algorithm>
#include <array>

namespace sixfold::chess {
namespace {

/// The clock is spent as if this many moves were always left.
constexpr int moves_planned = 19;
constexpr int hard_per_soft = 5;

/// The overhead is kept back for this many moves, so that one slow move loses no game.
constexpr int overheads_kept = 4;

/// Overhead that the increment does not cover is set aside for this many moves.
constexpr int moves_of_overhead = 60;

// Each scales the soft limit, in percent.
constexpr std::array by_stable_depths{170, 135, 115, 100, 92, 85, 80};
constexpr int at_no_effort = 205;
constexpr int at_full_effort = 65;
constexpr int per_score_drop = 2;
constexpr int least_by_score = 90;
constexpr int most_by_score = 160;

}  // namespace

TimeBudget TimeBudget::of(const SearchClock& clock, int overhead_ms) {
  const std::int64_t whole = std::max<std::int64_t>(clock.left_ms, 0);
  const std::int64_t increment = std::max<std::int64_t>(clock.increment_ms, 0);
  const std::int64_t left = whole - std::min<std::int64_t>(overheads_kept * overhead_ms, whole / 2);
  const std::int64_t unpaid = std::max<std::int64_t>(overhead_ms - increment, 0) *
                              (clock.moves_to_go > 0 ? clock.moves_to_go : moves_of_overhead);
  const int moves =
      clock.moves_to_go > 0 ? std::min(clock.moves_to_go + 1, moves_planned) : moves_planned;
  const std::int64_t soft = std::max<std::int64_t>(left - unpaid, 0) / moves + increment * 3 / 4;
  const std::int64_t hard = std::min(soft * hard_per_soft, left * 3 / 5);
  return {.soft_ms = std::min(soft, hard), .hard_ms = hard};
}

std::int64_t TimeBudget::scaled_soft_ms(const Stability& signals) const {
  const std::int64_t stability =
      by_stable_depths[std::min<std::size_t>(signals.stable_depths, by_stable_depths.size() - 1)];
  const int effort = at_no_effort + (at_full_effort - at_no_effort) * signals.effort_percent / 100;
  const int falling_eval =
      std::clamp(100 + per_score_drop * signals.score_drop, least_by_score, most_by_score);
  return std::min(soft_ms * (stability * effort * falling_eval / 10'000) / 100, hard_ms);
}

TimeManager::TimeManager(const SearchLimits& limits, int overhead_ms,
                         const std::atomic<bool>* pondering)
    : pondering_(pondering), hard_ms_(limits.fixed_time_ms()) {
  if (!limits.clock) return;
  budget_ = TimeBudget::of(*limits.clock, overhead_ms);
  hard_ms_ = std::min(budget_->hard_ms, hard_ms_.value_or(budget_->hard_ms));
}

std::int64_t TimeManager::elapsed_ms() const {
  const auto elapsed = std::chrono::steady_clock::now() - start_;
  return std::chrono::duration_cast<std::chrono::milliseconds>(elapsed).count();
}

bool TimeManager::past_hard_limit() {
  return hard_ms_ && !pondering() && elapsed_ms() - pondered_ms_ >= *hard_ms_;
}

bool TimeManager::past_soft_limit(const Stability& signals) {
  return budget_ && !pondering() && elapsed_ms() >= budget_->scaled_soft_ms(signals);
}

bool TimeManager::pondering() {
  if (pondering_ == nullptr || !pondering_->load()) return false;
  pondered_ms_ = elapsed_ms();
  return true;
}

}  // namespace sixfold::chess
