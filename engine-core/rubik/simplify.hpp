#pragma once

#include <span>

#include "engine-core/rubik/move.hpp"

namespace sixfold::rubik {

/// The turns that standard notation needs: none for a rotation of the whole cube, one for a slice
/// or an outer block, and two for a block of inner layers.
constexpr int turn_count(int size, Move move) {
  const int outer_faces = (move.first == 0 ? 1 : 0) + (move.last == size - 1 ? 1 : 0);
  return move.first == move.last ? 1 : 2 - outer_faces;
}

int turn_count(int size, std::span<const Move> moves);

/// Moves with just the same effect, in which neighbours about one axis are joined or cancelled:
/// `R L R` gives `R2 L`, `R 2R` gives `Rw`, and `R U U' R'` gives nothing.
Moves simplified(int size, std::span<const Move> moves);

}  // namespace sixfold::rubik
