#pragma once

#include <cstdint>

#include "engine-core/rubik/cube.hpp"

// A seed gives the same result on every platform.
namespace sixfold::rubik {

/// A length that mixes a cube well: the WCA's from 5x5 to 7x7, and in step with it above.
constexpr int usual_scramble_length(int size) {
  return size == 2 ? 11 : size == 3 ? 25 : size == 4 ? 45 : 20 * (size - 2);
}

/// Random turns of faces and outer blocks, of which none undoes or repeats an earlier one. A longer
/// scramble begins with the shorter ones of its seed.
Moves scramble(int size, std::uint64_t seed, int length);

/// Drawn uniformly from the states that can be solved, so with every kind of parity. An odd cube
/// has white on top and green in front.
Cube random_cube(int size, std::uint64_t seed);

}  // namespace sixfold::rubik
