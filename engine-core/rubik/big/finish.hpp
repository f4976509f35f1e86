#pragma once

#include <optional>

#include "engine-core/rubik/small/small_solver.hpp"

namespace sixfold::rubik::big {

/// The moves that solve the corners and the middles of the edges, as a 3x3. Nothing if cancelled.
std::optional<Moves> finish_as_three(const Cube& reduced, SmallSolver& small,
                                     const Watcher& watcher);

}  // namespace sixfold::rubik::big
