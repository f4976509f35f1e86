#pragma once

#include <optional>
#include <string_view>

#include "engine-core/base/time.hpp"

namespace sixfold {

constexpr Millis one_day = 24 * 60 * 60 * 1000;

/// Either a bank of time with an increment, or a number of days for each move.
struct TimeControl {
  static constexpr Millis min_initial = 1000;
  static constexpr Millis max_initial = 3 * 60 * 60 * 1000;
  static constexpr Millis max_increment = 180 * 1000;
  static constexpr int max_days = 14;

  Millis initial = 0;
  Millis increment = 0;
  int days = 0;

  static TimeControl days_per_move(int days) { return {days * one_day, 0, days}; }

  /// What one side is expected to spend on a game of 40 moves.
  [[nodiscard]] Millis expected_length() const { return initial + 40 * increment; }

  auto operator<=>(const TimeControl&) const = default;
};

/// The class of speed that ratings are kept by: "bullet", "blitz", "rapid", "classical", or
/// "correspondence" for days per move and for no clock.
inline std::string_view speed_of(const std::optional<TimeControl>& clock) {
  constexpr Millis minute = 60'000;
  if (!clock || clock->days > 0) return "correspondence";
  if (clock->expected_length() < 3 * minute) return "bullet";
  if (clock->expected_length() < 8 * minute) return "blitz";
  return clock->expected_length() < 25 * minute ? "rapid" : "classical";
}

}  // namespace sixfold
