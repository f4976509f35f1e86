#pragma once

#include "engine-core/base/time.hpp"

namespace sixfold::server {

/// The time of day when the program started, advanced by a monotonic clock, so that setting the
/// system's clock gives or takes no player's time.
Time now();

}  // namespace sixfold::server
