#pragma once

#include <cstddef>
#include <vector>

#include "engine-core/cube/action.hpp"
#include "engine-core/cube/board.hpp"
#include "engine-core/cube/king_safety.hpp"

// The moves of pieces. Restores, layer turns and passes are `Position`'s to add.
namespace sixfold::cube {

/// A list of this size seldom has to grow.
constexpr std::size_t usual_most_actions = 320;

/// Appends the side's moves that `safety` allows.
void append_moves(const Board& board, Side side, const KingSafety& safety,
                  std::vector<Action>& moves);

/// How many moves `append_moves` would give. The same generator runs, but hands over whole sets of
/// destinations, which are counted and never taken apart.
int count_moves(const Board& board, Side side, const KingSafety& safety);

/// Whether the piece on `from` has a move to `to`, if its king's safety is left aside.
bool can_move(const Board& board, Cell from, Cell to);

/// Whether the piece on `from` promotes by a move to `to`.
bool promotes(const Board& board, Cell from, Cell to);

}  // namespace sixfold::cube
