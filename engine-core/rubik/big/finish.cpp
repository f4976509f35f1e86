#include "engine-core/rubik/big/finish.hpp"

#include <array>

#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {

std::optional<Moves> finish_as_three(const Cube& reduced, SmallSolver& small,
                                     const Watcher& watcher) {
  const int size = reduced.size();
  const auto stages = small.solve(sampled(reduced, std::array{0, size / 2, size - 1}), watcher);
  if (!stages) return std::nullopt;
  // The middle layer of the 3x3 stands for all the inner ones.
  const std::array firsts{0, 1, size - 1};
  const std::array lasts{0, size - 2, size - 1};
  Moves moves = all_moves(*stages);
  for (Move& move : moves) {
    move = block_move(move.axis, firsts[move.first], lasts[move.last], move.quarters);
  }
  return moves;
}

}  // namespace sixfold::rubik::big
