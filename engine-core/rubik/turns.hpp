#pragma once

#include <span>

#include "engine-core/rubik/move.hpp"

// The same moves, grouped as one notation or the other has them.
namespace sixfold::rubik {

/// Moves that standard notation writes as one turn each: a block of inner layers becomes two outer
/// blocks. Their text reads back as the very same moves.
Moves standard_turns(int size, std::span<const Move> moves);

/// Whether `layer` is the single layer above `block`, and turns as it does.
constexpr bool extends(Move block, Move layer) {
  return layer == layer_move(block.axis, block.last + 1, block.quarters);
}

/// Joins each rising run of neighbouring layers that turn alike.
Moves as_blocks(std::span<const Move> layers);

}  // namespace sixfold::rubik
