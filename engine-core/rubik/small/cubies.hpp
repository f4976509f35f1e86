#pragma once

#include <vector>

#include "engine-core/rubik/small/coordinate.hpp"

// The corners and edges of a 2x2 or 3x3, and the coordinates that both solvers take from them.
namespace sixfold::rubik::small {

/// The orbit of a solved cube.
inline constexpr Orbit in_order = [] {
  Orbit orbit{};
  for (int slot = 0; slot < orbit_size; ++slot) orbit[slot] = slot;
  return orbit;
}();

/// These read a valid cube in the usual colour scheme, in the slots of `Layout`.
Orbit corners_of(const Cube& cube);
Orbit edges_of(const Cube& cube);

/// The turns by one, two and three quarters of each face.
Moves face_turns(int size, std::initializer_list<Face> faces);
std::vector<Orbit> orbits_of(const Layout& layout, const Moves& moves);

Coordinate<Orbit> corner_twists(const std::vector<Orbit>& moves);
Coordinate<Orbit> corner_orders(const std::vector<Orbit>& moves);

}  // namespace sixfold::rubik::small
