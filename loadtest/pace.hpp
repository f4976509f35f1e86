#pragma once

#include <algorithm>
#include <format>

#include "loadtest/options.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::load {

/// How many tables play, how fast and for how long.
struct Pace {
  int tables = 0;
  int rate = 0;  ///< Moves a second.
  int seconds = 0;

  /// This pace, except for what the options say. With other tables, each keeps its own rate.
  [[nodiscard]] Pace with(const Options& options) const {
    Pace pace{options.tables.value_or(tables), 0, options.seconds.value_or(seconds)};
    pace.rate = options.rate.value_or(std::max(1, rate * pace.tables / tables));
    // The server aborts a game whose first move takes a minute.
    constexpr int longest_turn_seconds = 30;
    if (pace.tables <= pace.rate * longest_turn_seconds) return pace;
    throw server::SetupError(std::format("--rate must give each of the {} tables a move every {} s",
                                         pace.tables, longest_turn_seconds));
  }

  /// How long to play before measuring.
  [[nodiscard]] double warm_up_seconds() const { return std::min(5.0, seconds / 4.0); }
};

}  // namespace sixfold::load
