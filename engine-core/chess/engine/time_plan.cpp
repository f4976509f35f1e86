#include "engine-core/chess/engine/time_plan.hpp"

#include <algorithm>
#include <array>

namespace sixfold::chess {
namespace {

/// The clock is spent as if this many moves were always left.
constexpr int moves_planned = 26;
constexpr int most_per_usual = 5;

/// The overhead is kept back for this many moves, so that one slow move loses no game.
constexpr int overheads_kept = 4;

/// Overhead that the increment does not cover is set aside for this many moves.
constexpr int moves_of_overhead = 60;

// Each scales the usual time, in percent.
constexpr std::array by_stable_depths{170, 135, 115, 100, 92, 85, 80};
constexpr int at_no_effort = 205;
constexpr int at_full_effort = 65;
constexpr int per_score_drop = 2;
constexpr int least_by_score = 90;
constexpr int most_by_score = 160;

}  // namespace

Allowance Allowance::of(const SearchClock& clock, int overhead_ms) {
  const std::int64_t whole = std::max<std::int64_t>(clock.left_ms, 0);
  const std::int64_t increment = std::max<std::int64_t>(clock.increment_ms, 0);
  const std::int64_t left = whole - std::min<std::int64_t>(overheads_kept * overhead_ms, whole / 2);
  const std::int64_t unpaid = std::max<std::int64_t>(overhead_ms - increment, 0) *
                              (clock.moves_to_go > 0 ? clock.moves_to_go : moves_of_overhead);
  const int moves =
      clock.moves_to_go > 0 ? std::min(clock.moves_to_go + 1, moves_planned) : moves_planned;
  const std::int64_t usual = std::max<std::int64_t>(left - unpaid, 0) / moves + increment * 2 / 3;
  const std::int64_t most = std::min(usual * most_per_usual, left * 3 / 5);
  return {.usual_ms = std::min(usual, most), .most_ms = most};
}

std::int64_t Allowance::planned_ms(const Confidence& confidence) const {
  const std::int64_t stability = by_stable_depths[std::min<std::size_t>(
      confidence.stable_depths, by_stable_depths.size() - 1)];
  const int effort =
      at_no_effort + (at_full_effort - at_no_effort) * confidence.effort_percent / 100;
  const int worry =
      std::clamp(100 + per_score_drop * confidence.score_drop, least_by_score, most_by_score);
  return std::min(usual_ms * (stability * effort * worry / 10'000) / 100, most_ms);
}

TimePlan::TimePlan(const SearchLimits& limits, int overhead_ms, const std::atomic<bool>* pondering)
    : pondering_(pondering), most_ms_(limits.fixed_time_ms()) {
  if (!limits.clock) return;
  allowance_ = Allowance::of(*limits.clock, overhead_ms);
  most_ms_ = std::min(allowance_->most_ms, most_ms_.value_or(allowance_->most_ms));
}

std::int64_t TimePlan::elapsed_ms() const {
  const auto elapsed = std::chrono::steady_clock::now() - start_;
  return std::chrono::duration_cast<std::chrono::milliseconds>(elapsed).count();
}

bool TimePlan::expired() {
  return most_ms_ && !pondering() && elapsed_ms() - pondered_ms_ >= *most_ms_;
}

bool TimePlan::enough(const Confidence& confidence) {
  return allowance_ && !pondering() && elapsed_ms() >= allowance_->planned_ms(confidence);
}

bool TimePlan::pondering() {
  if (pondering_ == nullptr || !pondering_->load()) return false;
  pondered_ms_ = elapsed_ms();
  return true;
}

}  // namespace sixfold::chess
