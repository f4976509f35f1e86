#pragma once

#include <optional>

#include "engine-core/rubik/small/node_budget.hpp"
#include "engine-core/rubik/small/three_tables.hpp"

namespace sixfold::rubik::small {

/// At most 21 face turns that solve a valid 3x3, held any way, by Kociemba's two-phase method on
/// three axes of the cube and of its inverse. Nothing if cancelled.
std::optional<Moves> solve_three(const ThreeTables& tables, const Cube& cube,
                                 const Watcher& watcher);

/// At most `longest` face turns, if they are found before the budget is exhausted or cancelled.
std::optional<Moves> try_three(const ThreeTables& tables, const Cube& cube, int longest,
                               NodeBudget& budget);

}  // namespace sixfold::rubik::small
