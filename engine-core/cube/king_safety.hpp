#pragma once

#include "sixfold/cube/action.hpp"
#include "sixfold/cube/board.hpp"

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

/// Judges the moves of linked armies. Pins cannot, since three pieces leave and arrive at once. The
/// position is symmetric, so what holds for the commander's king holds for its allies'.
class LinkedMoveJudge {
 public:
  LinkedMoveJudge(const Board& board, Side commander);

  /// Whether the three destinations differ and the kings are out of check afterwards.
  [[nodiscard]] bool allows(Action move) const;

 private:
  const Board& board_;
  Cell king_;
  CellSet rivals_;
  CellSet aiming_;   ///< The rivals that would attack the king on an empty board.
  CellSet shields_;  ///< The cells between one of them and the king, with their images.
  bool in_check_ = false;
};

/// Whether linked armies that move to this cell would all arrive on it.
constexpr bool on_main_diagonal(Cell cell) { return carried(cell, 2) == cell; }

}  // namespace sixfold::cube
