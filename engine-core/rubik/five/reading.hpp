#pragma once

#include <array>

#include "engine-core/rubik/small/orbit.hpp"

namespace sixfold::rubik::five {

inline constexpr int size = 5;
/// Counted from a corner.
inline constexpr int wing_depth = 1;
inline constexpr int middle_depth = 2;

/// What coordinates are read from.
struct Reading {
  explicit Reading(Cube held) : cube(std::move(held)) {
    for (const int depth : {wing_depth, middle_depth}) {
      for (int slot = 0; slot < orbit_size; ++slot) {
        wings[depth][slot] = static_cast<std::uint8_t>(wing_at(cube, depth, slot)->home);
      }
    }
  }

  Cube cube;
  /// By depth, the home of the wing in each slot. A middle edge counts as two wings.
  std::array<small::Orbit, middle_depth + 1> wings{};
  /// A bit for each edge, in a phase that has a choice among the edges.
  unsigned chosen = 0;
};

}  // namespace sixfold::rubik::five
