#pragma once

#include <optional>

#include "engine-core/rubik/small/effort.hpp"
#include "engine-core/rubik/small/three_tables.hpp"

namespace sixfold::rubik::small {

/// At most 21 face turns that solve a valid 3x3, held any way. Nothing if cancelled.
std::optional<Moves> solve_three(const ThreeTables& tables, const Cube& cube,
                                 const Watcher& watcher);

/// At most `longest` face turns, if they are found before the effort is exhausted or cancelled.
std::optional<Moves> try_three(const ThreeTables& tables, const Cube& cube, int longest,
                               Effort& effort);

}  // namespace sixfold::rubik::small
