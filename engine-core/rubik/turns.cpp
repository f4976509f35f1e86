#include "engine-core/rubik/turns.hpp"

#include "engine-core/rubik/simplify.hpp"

namespace sixfold::rubik {

Moves standard_turns(int size, std::span<const Move> moves) {
  Moves turns;
  turns.reserve(moves.size());
  const int far = size - 1;
  for (const Move move : moves) {
    const auto [axis, first, last, quarters] = move;
    if (turn_count(size, move) < 2) {
      turns.push_back(move);
    } else if (far - last <= first) {
      turns.push_back(block_move(axis, first, far, quarters));
      turns.push_back(block_move(axis, last + 1, far, -quarters));
    } else {
      turns.push_back(block_move(axis, 0, last, quarters));
      turns.push_back(block_move(axis, 0, first - 1, -quarters));
    }
  }
  return turns;
}

Moves as_blocks(std::span<const Move> layers) {
  Moves moves;
  for (const Move layer : layers) {
    if (!moves.empty() && extends(moves.back(), layer)) {
      ++moves.back().last;
    } else {
      moves.push_back(layer);
    }
  }
  return moves;
}

}  // namespace sixfold::rubik
