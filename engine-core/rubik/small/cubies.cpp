#include "engine-core/rubik/small/cubies.hpp"

namespace sixfold::rubik::small {

Orbit corners_of(const Cube& cube) {
  Orbit orbit{};
  for (int slot = 0; slot < corner_count; ++slot) {
    const Piece piece = *corner_at(cube, slot);
    for (int side = 0; side < 3; ++side) {
      orbit[3 * slot + (side + piece.twist) % 3] = 3 * piece.home + side;
    }
  }
  return orbit;
}

Orbit edges_of(const Cube& cube) {
  Orbit orbit{};
  for (int slot = 0; slot < orbit_size; ++slot) orbit[slot] = wing_at(cube, 1, slot)->home;
  return orbit;
}

Moves face_turns(int size, std::initializer_list<Face> faces) {
  Moves moves;
  for (const Face face : faces) {
    for (int quarters = 1; quarters < 4; ++quarters) {
      moves.push_back(face_move(size, face, quarters));
    }
  }
  return moves;
}

std::vector<Orbit> orbits_of(const Layout& layout, const Moves& moves) {
  std::vector<Orbit> orbits;
  for (const Move move : moves) orbits.push_back(layout.of(move));
  return orbits;
}

Coordinate<Orbit> corner_twists(const std::vector<Orbit>& moves) {
  constexpr int twists_of_seven = 2187;
  return {in_order, moves, twists_of_seven, [](const Orbit& corners) {
            int key = 0;
            for (int slot = 3; slot < orbit_size; slot += 3) key = 3 * key + corners[slot] % 3;
            return key;
          }};
}

Coordinate<Orbit> corner_orders(const std::vector<Orbit>& moves) {
  return {in_order, moves, orders_of_eight,
          [](const Orbit& corners) { return rank_of_eight(corners, 3); }};
}

}  // namespace sixfold::rubik::small
