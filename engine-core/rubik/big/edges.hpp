#pragma once

#include "engine-core/rubik/big/plan.hpp"

namespace sixfold::rubik::big {

/// Joins the wings into the edges of a 3x3 that can be solved. The centres must be solved, and stay
/// so; the wings' parity must be even at every depth.
Moves solve_edges(const Cube& cube, const StagePlan& plan, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
