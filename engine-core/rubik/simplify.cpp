#include "engine-core/rubik/simplify.hpp"

#include <algorithm>
#include <array>

namespace sixfold::rubik {
namespace {

/// How far each layer turns.
using Quarters = std::array<int, max_size>;

Quarters effect_of(std::span<const Move> run) {
  Quarters quarters{};
  for (const Move move : run) {
    for (int layer = move.first; layer <= move.last; ++layer) {
      quarters[layer] = (quarters[layer] + move.quarters) % 4;
    }
  }
  return quarters;
}

/// One move for each block of layers that turn alike.
Moves by_blocks(int size, Axis axis, const Quarters& quarters) {
  Moves blocks;
  for (int first = 0, last = 0; first < size; first = ++last) {
    while (last + 1 < size && quarters[last + 1] == quarters[first]) ++last;
    if (quarters[first] != 0) blocks.push_back(block_move(axis, first, last, quarters[first]));
  }
  return blocks;
}

/// One outer block for each cut that slides, on its side away from the layer `still`.
Moves by_cuts(int size, Axis axis, const Quarters& quarters, int still) {
  Moves blocks;
  for (int cut = 1; cut < size; ++cut) {
    const int slide = (quarters[cut] - quarters[cut - 1] + 4) % 4;
    if (slide == 0) continue;
    blocks.push_back(cut <= still ? block_move(axis, 0, cut - 1, 4 - slide)
                                  : block_move(axis, cut, size - 1, slide));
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

  const auto run = [&] { return std::span<const Move>(moves).subspan(start); };
  if (run().size() < 2) return;
  const auto offer = [&](const Moves& blocks) {
    if (cost(size, blocks) >= cost(size, run())) return;
    moves.resize(start);
    moves.insert(moves.end(), blocks.begin(), blocks.end());
  };
  const Quarters quarters = effect_of(run());
  offer(by_blocks(size, move.axis, quarters));
  const auto still = static_cast<int>(std::ranges::find(quarters, 0) - quarters.begin());
  if (still < size) offer(by_cuts(size, move.axis, quarters, still));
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
