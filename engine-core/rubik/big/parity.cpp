#include "engine-core/rubik/big/parity.hpp"

#include <algorithm>

#include "engine-core/rubik/pieces.hpp"

namespace sixfold::rubik::big {

std::uint32_t odd_depths(const Cube& cube) {
  std::uint32_t depths = 0;
  for (int depth = 1; depth < cube.size() / 2; ++depth) {
    std::array<int, orbit_size> homes{};
    for (int slot = 0; slot < orbit_size; ++slot) homes[slot] = wing_at(cube, depth, slot)->home;
    if (is_odd(homes)) depths |= 1U << depth;
  }
  return depths;
}

std::uint32_t toggled_depths(int size, Move move) {
  std::uint32_t depths = 0;
  for (int layer = move.first; layer <= move.last && move.quarters != 2; ++layer) {
    const int depth = std::min(layer, size - 1 - layer);
    if (depth > 0 && depth < size / 2) depths ^= 1U << depth;
  }
  return depths;
}

Moves parity_moves(int size, std::uint32_t depths) {
  // A slice and U2 pass five strips of centres round: the slice's four and their mirror image on U.
  constexpr int strips = 5;
  Moves moves;
  for (int strip = 0; strip < strips && depths != 0; ++strip) {
    if (strip > 0) moves.push_back(face_move(size, Face::u, 2));
    for (int depth = 1; depth < size / 2; ++depth) {
      if ((depths >> depth & 1) != 0) moves.push_back(face_move(size, Face::r, 1, depth, depth));
    }
  }
  return moves;
}

}  // namespace sixfold::rubik::big
