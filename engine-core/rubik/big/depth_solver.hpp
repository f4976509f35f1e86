#pragma once

#include <optional>
#include <vector>

#include "engine-core/rubik/five/five_reducer.hpp"
#include "engine-core/rubik/small/small_solver.hpp"

namespace sixfold::rubik {

/// Loads or builds the tables that `solve_by_depths` needs for a size. False if cancelled.
bool prepare_depths(int size, SmallSolver& small, FiveReducer& five, const Watcher& watcher = {});

/// Solves a cube of size 5 to 32 in fewer turns than `solve_big`, and in seconds. It reduces the
/// depths from the inside out, each as a 5x5 but an even cube's first, and then inserts commutators
/// for the centres that this leaves. The stages are "reduction" and "3x3", unless they have no
/// moves. `effort` scales the searches, in per cent. Returns nothing if the watcher cancelled or a
/// search failed. Throws as `require_solvable` does.
std::optional<std::vector<Stage>> solve_by_depths(const Cube& cube, SmallSolver& small,
                                                  FiveReducer& five, const Watcher& watcher = {},
                                                  int effort = 100);

}  // namespace sixfold::rubik
