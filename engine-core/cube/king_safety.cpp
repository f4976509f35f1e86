#include "engine-core/cube/king_safety.hpp"

#include <algorithm>
#include <bit>

namespace sixfold::cube {
namespace {

/// The cells around `centre` where the side's pieces may land.
Vicinity open_around(const Board& board, Side side, Cell centre) {
  const std::uint64_t window = board.tables().near(centre, 1);
  Vicinity found = 0;
  for (int layer = 0; layer < 3; ++layer) {
    const int z = level_of(centre) + layer - 1;
    if (z < 0 || z >= edge) continue;
    // Bring the window's first corner to bit 0, then close the gaps between its three rows.
    const auto rows = std::rotr(board.open_to(side, z) & window, square_of(centre) - edge - 1);
    found |= ((rows & 07) | ((rows >> 5) & 070) | ((rows >> 10) & 0700)) << (9 * layer);
  }
  return found & ~vicinity_centre;
}

/// Notes the check or pin, if any, by a slider that aims at the king.
[[gnu::noinline]] void follow_aim(const Board& board, Side side, Cell slider, KingSafety& safety) {
  const Cell king_cell = board.king_cell(side);
  const int heading = board.tables().heading(slider, king_cell);
  const LineBits blockers = board.blockers(slider, king_cell, heading);
  if (blockers == 0) {
    ++safety.checks;
    safety.checker = slider;
    // The king does not shield the cell behind itself.
    safety.king_steps &= ~(1U << board.tables().towards(slider, king_cell));
  } else if ((blockers & (blockers - 1)) == 0) {
    const int steps = std::countr_zero(blockers) - place_on(heading, slider);
    const Cell blocker = slider + steps * heading_steps[heading];
    if (board.top(blocker).side() == side) safety.pinned.insert(blocker);
  }
}

/// A cell and its two images, where linked armies stand or go.
class Triple {
 public:
  explicit Triple(Cell cell) : cells_{cell, carried(cell, 2), carried(cell, 4)} {}

  [[nodiscard]] bool contains(Cell cell) const {
    return cell == cells_[0] || cell == cells_[1] || cell == cells_[2];
  }

 private:
  std::array<Cell, 3> cells_;
};

}  // namespace

KingSafety unguarded(const Board& board, Side side) {
  const Cell king_cell = board.king_cell(side);
  if (king_cell == no_cell) return {};
  return {.king_steps = open_around(board, side, king_cell)};
}

KingSafety king_safety(const Board& board, Side side) {
  KingSafety safety = unguarded(board, side);
  const Cell king_cell = board.king_cell(side);
  if (king_cell == no_cell) return safety;
  const Tables& tables = board.tables();
  const CellSet rivals = board.rivals(side);
  const CellSet sliders = board.all(bishop) | board.all(rook) | board.all(queen);
  Vicinity steps = safety.king_steps;

  // Leapers matter only from close by, and nothing blocks them.
  constexpr int radius = Tables::leap_height + 1;
  const int last = std::min(edge - 1, level_of(king_cell) + radius);
  for (int z = std::max(0, level_of(king_cell) - radius); z <= last; ++z) {
    const auto close = (board.all(knight).levels[z] & tables.near(king_cell, radius)) |
                       (~sliders.levels[z] & tables.near(king_cell, radius - 1));
    for_each_bit(rivals.levels[z] & close, [&](int square) {
      const Cell from = z * level_size + square;
      const Vicinity hits = tables.reach(board.top(from), from, king_cell);
      steps &= ~hits;
      if ((hits & vicinity_centre) == 0) return;
      ++safety.checks;
      safety.checker = from;
    });
  }

  // A slider's path is traced only to the cells that it aims at and that still seem safe.
  (rivals & sliders).for_each([&](Cell from) {
    const Vicinity aims = tables.reach(board.top(from), from, king_cell);
    if ((aims & vicinity_centre) != 0) follow_aim(board, side, from, safety);
    for (Vicinity open = aims & steps; open != 0; open &= open - 1) {
      const Cell to = king_cell + vicinity_offsets[std::countr_zero(open)];
      steps ^= board.clear_between(from, to) ? open & -open : 0;
    }
  });
  safety.king_steps &= steps;
  return safety;
}

CellSet checkers(const Board& board, Side side) {
  const Cell king_cell = board.king_cell(side);
  if (king_cell == no_cell || !board.mechanisms().has_check()) return {};
  return board.attackers(king_cell) & board.rivals(side);
}

LinkedMoveJudge::LinkedMoveJudge(const Board& board, Side commander)
    : board_(board), king_(board.king_cell(commander)) {
  guarded_.insert(king_);
  const Vicinity relevant = open_around(board, commander, king_) | vicinity_centre;
  board.rivals(commander).for_each([&](Cell from) {
    const Vicinity cells = board.tables().reach(board.top(from), from, king_) & relevant;
    aims_[aim_count_] = {from, cells};
    aim_count_ += cells != 0 ? 1 : 0;
    if ((cells & vicinity_centre) == 0) return;
    in_check_ = in_check_ || board.attacks(from, king_);
    if (!slides(board.top(from).type())) return;
    const int step = board.tables().step_towards(from, king_);
    for (Cell cell = from + step; cell != king_; cell += step) {
      for (const int steps : {0, 2, 4}) guarded_.insert(carried(cell, steps));
    }
  });
}

bool LinkedMoveJudge::leaves_king_safe(Action move) const {
  const Triple left(move.from());
  const Triple reached(move.to());
  const bool king_moves = move.from() == king_;
  const Cell king_cell = king_moves ? move.to() : king_;
  const Vicinity place =
      king_moves ? 1U << board_.tables().towards(king_, king_cell) : vicinity_centre;

  const auto shielded_from = [&](Cell slider) {
    const int step = board_.tables().step_towards(slider, king_cell);
    for (Cell cell = slider + step; cell != king_cell; cell += step) {
      if (reached.contains(cell) || (board_.top(cell) && !left.contains(cell))) return true;
    }
    return false;
  };
  for (int i = 0; i < aim_count_; ++i) {
    const auto [from, cells] = aims_[i];
    if ((cells & place) == 0 || reached.contains(from)) continue;
    if (!slides(board_.top(from).type()) || !shielded_from(from)) return false;
  }
  return true;
}

}  // namespace sixfold::cube
