#include "sixfold/rubik/simplify.hpp"

#include <algorithm>
#include <array>

namespace sixfold::rubik {
namespace {

/// The effect of moves about one axis, as one move for each block of layers that turn alike.
Moves by_blocks(int size, std::span<const Move> run) {
  std::array<int, max_size> quarters{};
  for (const Move move : run) {
    for (int layer = move.first; layer <= move.last; ++layer) {
      quarters[layer] = (quarters[layer] + move.quarters) % 4;
    }
  }
  Moves blocks;
  for (int first = 0, last = 0; first < size; first = ++last) {
    while (last + 1 < size && quarters[last + 1] == quarters[first]) ++last;
    if (quarters[first] != 0) {
      blocks.push_back(block_move(run[0].axis, first, last, quarters[first]));
    }
  }
  return blocks;
}

std::pair<int, std::size_t> cost(int size, std::span<const Move> moves) {
  return {turn_count(size, moves), moves.size()};
}

/// Adds a move to simplified moves. Only the run about its axis at their end can change.
void append(int size, Moves& moves, Move move) {
  auto start = std::ssize(moves);
  while (start > 0 && moves[start - 1].axis == move.axis) --start;

  const auto same = std::find_if(moves.begin() + start, moves.end(), [move](Move earlier) {
    return earlier.first == move.first && earlier.last == move.last;
  });
  if (same == moves.end()) {
    moves.push_back(move);
  } else if (*same == inverse(move)) {
    moves.erase(same);
  } else {
    *same = block_move(move.axis, move.first, move.last, same->quarters + move.quarters);
  }

  const std::span<const Move> run(moves.begin() + start, moves.end());
  if (run.size() < 2) return;
  if (const Moves blocks = by_blocks(size, run); cost(size, blocks) < cost(size, run)) {
    moves.resize(start);
    moves.insert(moves.end(), blocks.begin(), blocks.end());
  }
}

}  // namespace

int turn_count(int size, std::span<const Move> moves) {
  int turns = 0;
  for (const Move move : moves) turns += turn_count(size, move);
  return turns;
}

Moves simplified(int size, std::span<const Move> moves) {
  Moves result;
  for (const Move move : moves) append(size, result, move);
  return result;
}

}  // namespace sixfold::rubik
