#pragma once

#include "engine-core/rubik/small/four_phases.hpp"
#include "engine-core/rubik/small/three_tables.hpp"

namespace sixfold::rubik::small {

/// The stages "centres", "edges" and "3x3" that solve a valid 4x4, less those without moves.
/// Nothing if cancelled.
std::optional<std::vector<Stage>> solve_four(const FourTables& four, const ThreeTables& three,
                                             const Cube& cube, const Watcher& watcher);

}  // namespace sixfold::rubik::small
