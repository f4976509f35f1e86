#pragma once

#include <optional>

#include "sixfold/rubik/cube.hpp"
#include "sixfold/rubik/stage.hpp"

namespace sixfold::rubik {

/// Looks for the few turns that solve a lightly scrambled cube of size 3 or more. It needs no
/// tables, and soon gives up on a cube that is well mixed. What it finds need not be optimal.
/// It also gives nothing if the watcher cancels.
std::optional<Moves> short_solution(const Cube& cube, const Watcher& watcher = {});

}  // namespace sixfold::rubik
