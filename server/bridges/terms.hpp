#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"

namespace sixfold::server::bridges {

struct Clock {
  int seconds = 0;
  int increment = 0;  ///< In seconds.
};

/// Reads minutes and an increment, such as "10+5" or "0.5+0".
Result<Clock> parse_clock(std::string_view text);

/// Such as "10" or "0.5".
std::string minutes_text(int seconds);

/// The game that a challenge or a seek asks for.
struct Terms {
  Clock clock;
  bool rated = false;
  std::string color = "random";
  std::string variant = "standard";
};

/// Reads a clock and then any of rated, casual, white, black and chess960.
Result<Terms> parse_terms(std::span<const std::string_view> given);

}  // namespace sixfold::server::bridges
