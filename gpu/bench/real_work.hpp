#pragma once

#include "engine-core/cube/position.hpp"
#include "gpu/workload.hpp"

namespace sixfold::gpu {

/// `size` items as the product asks for them, the same on every machine: the boards of reviews of
/// chess games, the batches of cube searches, or one random turn for each state of this shape.
Workload real_workload(Job job, std::size_t size, eval::TurnShape shape = {});

/// A six-seat game a few rounds old, of `classic`, `asgard` or `rubik` by turns.
cube::Position middle_game(std::uint64_t number);

}  // namespace sixfold::gpu
