#pragma once

#include <optional>
#include <vector>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/small/small_solver.hpp"
#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik {

/// Solves a cube of size 5 to 32 that is held any way, in stages named "centres", "parity",
/// "edges" and "3x3". Stages with no moves are left out, and the cube that is left after a stage
/// needs only the later ones. `small` is asked for the 3x3. Returns nothing if the watcher
/// cancelled. Throws as `require_solvable` does.
std::optional<std::vector<Stage>> solve_big(const Cube& cube, SmallSolver& small,
                                            const Watcher& watcher = {});

}  // namespace sixfold::rubik
