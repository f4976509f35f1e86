#include "engine-core/cube/retreat.hpp"

#include "engine-core/cube/king_safety.hpp"
#include "engine-core/cube/movegen.hpp"

namespace sixfold::cube {

bool is_cornered(const Board& board, Side side) {
  const KingSafety safety = king_safety(board, side);
  return safety.checks > 0 && safety.king_steps == 0 && count_moves(board, side, safety) == 0;
}

std::uint64_t retreats(Board& board, Side side) {
  const Cell from = board.king_cell(side);
  const std::size_t before = board.mark();
  std::uint64_t found = 0;
  for (int square = 0; square < level_size; ++square) {
    const Cell to = face_cell(side, square);
    if (board.top(to) || (board.mechanisms().linked_armies && on_main_diagonal(to))) continue;
    for (int steps = 0; steps < side_count; steps += board.mechanisms().army_stride()) {
      board.put(carried(to, steps), board.take(carried(from, steps)));
    }
    if (checkers(board, side).empty()) found |= std::uint64_t{1} << square;
    board.rewind(before);
  }
  return found;
}

Side last_checker(const Board& board, Side side) {
  const CellSet attackers = checkers(board, side);
  for (int steps = side_count - 1; steps > 0; --steps) {
    const Side army = side_after(side, steps);
    if (!(attackers & board.army(army)).empty()) return board.mechanisms().commander(army);
  }
  return 0;
}

}  // namespace sixfold::cube
