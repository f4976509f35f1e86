#pragma once

#include "sixfold/cube/board.hpp"

namespace sixfold::cube {

/// Whether the side's target for this slot of the pattern is anchored.
inline bool is_anchored(const Board& board, const Pattern& pattern, Side side, int slot) {
  const Cell cell = board.tables().target(side, slot);
  const auto type = pattern[slot];
  return board.top(cell).side() == side && type && board.stacks(cell) &&
         board.holds(cell, Piece(side, *type));
}

}  // namespace sixfold::cube
