#pragma once

#include <optional>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik {

/// A solution of this many turns is not worth a second search: no commutator is shorter.
inline constexpr std::size_t short_enough = 4;

/// Looks for the few turns that solve a lightly scrambled cube. It needs no
/// tables, and soon gives up on a cube that is well mixed. What it finds need not be optimal.
/// It also gives nothing if the watcher cancels.
std::optional<Moves> short_solution(const Cube& cube, const Watcher& watcher = {});

}  // namespace sixfold::rubik
