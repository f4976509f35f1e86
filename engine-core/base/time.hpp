#pragma once

#include <cstdint>

namespace sixfold {

/// A length of time in milliseconds.
using Millis = std::int64_t;

/// A moment, in milliseconds since 1970 UTC.
using Time = std::int64_t;

}  // namespace sixfold
