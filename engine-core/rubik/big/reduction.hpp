#pragma once

#include <optional>
#include <vector>

#include "engine-core/rubik/big/plan.hpp"

namespace sixfold::rubik::big {

/// The share of the progress that a reduction reports.
inline constexpr double reduction_share = 0.95;

/// The stages after which a valid cube of size 5 or more can be solved as a 3x3, or nothing if the
/// watcher cancelled.
std::optional<std::vector<Stage>> reduce(const Cube& cube, const Plan& plan,
                                         const Watcher& watcher = {});

}  // namespace sixfold::rubik::big
