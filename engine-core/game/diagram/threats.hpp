#pragma once

#include <vector>

#include "engine-core/game/diagram/diagram.hpp"

// What the pieces of a diagram can do, whoever's turn it is. Cells come in rising order.
namespace sixfold::diagram {

struct Reach {
  int to = 0;
  bool capture = false;
  bool safe = true;  ///< False if the mover's king would then stand attacked.
};

struct Danger {
  int cell = 0;
  Cells attackers;
  Cells defenders;
  bool hanging = false;  ///< It is a king, undefended, or attacked by a cheaper piece.
};

struct CheckLine {
  int attacker = 0;
  Cells between;  ///< From the attacker towards the king.
  int king = 0;
};

/// The moves of the cell's top piece.
std::vector<Reach> moves(const Diagram& diagram, int from);

/// What the cell's top piece attacks or defends, up to and with the first piece on each line.
Cells attacks(const Diagram& diagram, int from);

/// The pieces of every side that attack or defend the cell.
Cells attackers(const Diagram& diagram, int cell);

/// The top pieces of a seat's armies that a rival attacks, and so could capture or land on.
std::vector<Danger> dangers(const Diagram& diagram, Side seat);

/// Whether the cell holds a piece that is attacked and `hanging`.
bool hangs(const Diagram& diagram, int cell);

/// Every check on the board.
std::vector<CheckLine> check_lines(const Diagram& diagram);

}  // namespace sixfold::diagram
