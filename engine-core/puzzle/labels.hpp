#pragma once

#include "engine-core/puzzle/puzzle.hpp"

namespace sixfold::puzzle {

/// Gives a puzzle that has been `checked` its themes, by the rules, and a first guess at its
/// rating. Chess's themes have Lichess's names.
void label(Puzzle& puzzle);

}  // namespace sixfold::puzzle
