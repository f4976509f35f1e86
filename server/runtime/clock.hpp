#pragma once

#include <cstdint>

namespace sixfold::server {

/// A length of time in milliseconds.
using Millis = std::int64_t;

/// A moment, in milliseconds since 1970 UTC.
using Time = std::int64_t;

/// The time of day when the program started, advanced by a monotonic clock, so that setting the
/// system's clock gives or takes no player's time.
Time now();

}  // namespace sixfold::server
