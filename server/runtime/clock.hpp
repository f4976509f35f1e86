#pragma once

#include <chrono>

#include "engine-core/base/time.hpp"

namespace sixfold::server {

/// The time of day when the program started, advanced by a monotonic clock, so that setting the
/// system's clock gives or takes no player's time.
inline Time now() {
  using namespace std::chrono;
  static const auto offset =
      system_clock::now().time_since_epoch() - steady_clock::now().time_since_epoch();
  return duration_cast<milliseconds>(steady_clock::now().time_since_epoch() + offset).count();
}

}  // namespace sixfold::server
