#pragma once

#include <array>

#include "sixfold/gpu/farm.hpp"

namespace sixfold::gpu {

/// Nothing, one, a warp and its neighbours, and more than any batch or grid holds.
constexpr std::array<std::size_t, 6> awkward_sizes{0, 1, 31, 32, 33, 65'537};

/// Runs seeded noise of this job and size through the farm, and refuses unless every result equals
/// the scalar reference's and no device has failed. Turns are tried on several shapes.
Result<void> check_equality(Farm& farm, const Networks& networks, Job job, std::size_t size);

}  // namespace sixfold::gpu
