#pragma once

#include "engine-core/rubik/big/progress_meter.hpp"
#include "engine-core/rubik/big/skeleton.hpp"

namespace sixfold::rubik::big {

/// Wraps stretches of a skeleton's slices in a slice that crosses them. Each slice within is then
/// in a commutator for another family of centres, all for the same 2 moves. That pays while most
/// centres are misplaced, and this leaves the rest to `best_completion`.
void insert_long_wraps(Skeleton& skeleton, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
