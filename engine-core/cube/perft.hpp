#pragma once

#include <cstdint>

#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

/// The number of action sequences of this length, with no round limit. A finished game has none.
std::uint64_t perft(Position position, int depth);

}  // namespace sixfold::cube
