#pragma once

#include <vector>

#include "engine-core/rubik/big/skeleton.hpp"

namespace sixfold::rubik::big {

/// Up to this size, neighbouring centres of different colours count as faults too. That leads the
/// search to build blocks, which pays only while the skeleton can do most of the work.
inline constexpr int max_block_building_size = 6;

/// In ascending order.
std::vector<int> centre_stickers(int size);

/// The goal of taking centre stickers to the faces of their colours, with even wings. The macros
/// are single turns, and face turns made while a slice or block is out of place.
Goal centres_goal(int size, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
