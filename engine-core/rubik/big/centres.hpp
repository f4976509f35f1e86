#pragma once

#include "engine-core/rubik/big/plan.hpp"

namespace sixfold::rubik::big {

/// The scheme of an odd cube's middles, or the one that most of an even cube's centres agree with.
Scheme scheme_for(const Cube& cube);

/// All the centres but an odd cube's middles, each wanted on the face of its colour.
std::vector<Family> centre_families(const Cube& cube);

/// Takes each centre sticker to the face of its colour, and evens the wings' parity on the way
/// where that is cheap. The middles of an odd cube must be at home.
Moves solve_centres(const Cube& cube, const StagePlan& plan, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
