#pragma once

#include <array>

#include "engine-core/cube/action.hpp"
#include "engine-core/cube/board.hpp"

namespace sixfold::cube {

/// What the duty to guard its king leaves a side free to do.
struct KingSafety {
  CellSet pinned;           ///< Pieces that may not leave the line to their king.
  Vicinity king_steps = 0;  ///< Where the king may go.
  int checks = 0;           ///< How many pieces attack the king.
  Cell checker = no_cell;   ///< One of them.
};

/// Finds checks, pins and the king's safe steps in one pass over the pieces that could matter.
KingSafety king_safety(const Board& board, Side side);

/// The freedom of a side that need not guard its king.
KingSafety unguarded(const Board& board, Side side);

/// The pieces that attack the side's king; none where the laws know no check.
CellSet checkers(const Board& board, Side side);

/// Whether linked armies that move to this cell would all arrive on it.
constexpr bool on_main_diagonal(Cell cell) { return carried(cell, 2) == cell; }

/// Judges the moves of linked armies. Pins cannot, since three pieces leave and arrive at once. The
/// position is symmetric, so what holds for the commander's king holds for its allies'.
class LinkedMoveJudge {
 public:
  LinkedMoveJudge(const Board& board, Side commander);

  /// Whether the three destinations differ and the kings are out of check afterwards.
  [[nodiscard]] bool allows(Action move) const {
    return !on_main_diagonal(move.to()) && (unbound(move.from()) || leaves_king_safe(move));
  }

  /// Whether no move of this piece can leave the kings in check.
  [[nodiscard]] bool unbound(Cell from) const { return !in_check_ && !guarded_.contains(from); }

 private:
  /// A rival, with the cells around the king that it would attack on an empty board.
  struct Aim {
    Cell from;
    Vicinity cells;
  };

  [[nodiscard]] bool leaves_king_safe(Action move) const;

  const Board& board_;
  Cell king_;
  std::array<Aim, cell_count> aims_;  ///< Only the first `aim_count_` are set.
  int aim_count_ = 0;
  /// The king, and the cells between it and a slider that aims at it, with their images.
  CellSet guarded_;
  bool in_check_ = false;
};

}  // namespace sixfold::cube
