#pragma once

#include <array>

#include "gpu/farm.hpp"

namespace sixfold::gpu {

/// Nothing, one, a warp and its neighbours, and more than any batch or grid holds.
constexpr std::array<std::size_t, 6> awkward_sizes{0, 1, 31, 32, 33, 65'537};

/// Runs seeded noise of this job and size through the farm, and refuses unless every result equals
/// the scalar reference's and no device has failed. Turns are tried on several shapes.
Result<void> check_equality(Farm& farm, const Networks& networks, Job job, std::size_t size);

/// The same for single launches of this many boards and states, and twice as many children, on all
/// of a device's lanes at once. At 65,537 each block of an H100 takes several items, as it never
/// does with the farm's usual batches.
Result<void> check_lanes(const SixfoldDeviceApi& api, std::size_t size);

}  // namespace sixfold::gpu
