#pragma once

#include <algorithm>

#include "engine-core/cube/board.hpp"

// What a side scores turn after turn for where its pieces stand.
namespace sixfold::cube {

/// Whether the side's target for this slot of the pattern is anchored.
inline bool is_anchored(const Board& board, const Pattern& pattern, Side side, int slot) {
  const Cell cell = board.tables().target(side, slot);
  const auto type = pattern[slot];
  return board.top(cell).side() == side && type && board.stacks(cell) &&
         board.holds(cell, Piece(side, *type));
}

inline int count_anchors(const Board& board, const Pattern& pattern, Side side) {
  int count = 0;
  for (int slot = 0; slot < slot_count; ++slot) {
    count += is_anchored(board, pattern, side, slot) ? 1 : 0;
  }
  return count;
}

/// Of linked armies, only the commander's own count.
inline int count_in_core(const Board& board, Side side) {
  return (board.army(side) & core_cells).size();
}

inline int income_of(const Profile& profile, const Lineup& lineup, const Board& board, Side side) {
  if (profile.mechanisms.convergence) return count_anchors(board, profile.pattern, side);
  return lineup.core_points > 0 ? std::min(count_in_core(board, side), lineup.core_points) : 0;
}

}  // namespace sixfold::cube
