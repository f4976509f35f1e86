#pragma once

#include <optional>

#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik {

/// The fewest slice and outer-block turns that solve a cube, if they are very few: 6 up to the
/// 4x4, 4 up to the 19x19, and 2 beyond. It finds the commutators that look worse half way.
std::optional<Moves> exact_solution(const Cube& cube);

}  // namespace sixfold::rubik
