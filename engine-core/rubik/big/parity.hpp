#pragma once

#include <cstdint>

#include "engine-core/rubik/cube.hpp"

// Commutators and face turns permute the wings at each depth evenly, so odd ones need a quarter
// turn of a slice. A set of depths has a bit for each.
namespace sixfold::rubik::big {

std::uint32_t odd_depths(const Cube& cube);

/// The depths whose parity a move changes.
std::uint32_t toggled_depths(int size, Move move);

/// Changes the parity at these depths, and keeps solved centres solved.
Moves parity_moves(int size, std::uint32_t depths);

}  // namespace sixfold::rubik::big
