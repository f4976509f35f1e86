#include "engine-core/rubik/big/big_solver.hpp"

#include <array>
#include <cmath>

#include "engine-core/rubik/big/reduction.hpp"
#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {

std::optional<std::vector<Stage>> solve_big(const Cube& cube, SmallSolver& small,
                                            const Watcher& watcher) {
  require_solvable(cube);
  const int size = cube.size();
  auto stages = big::reduce(cube, big::plan_for(size), watcher);
  if (!stages) return std::nullopt;
  Cube reduced = cube;
  reduced.apply(all_moves(*stages));
  const auto last = small.solve(
      big::sampled(reduced, std::array{0, size / 2, size - 1}), [&](const Progress& progress) {
        return report_progress(watcher, "3x3", std::lerp(big::reduction_share, 1.0, progress.done));
      });
  if (!last) return std::nullopt;
  // The middle layer of the 3x3 stands for all the inner ones.
  const std::array firsts{0, 1, size - 1};
  const std::array lasts{0, size - 2, size - 1};
  Moves moves = all_moves(*last);
  for (Move& move : moves) {
    move = block_move(move.axis, firsts[move.first], lasts[move.last], move.quarters);
  }
  if (!moves.empty()) stages->push_back({"3x3", std::move(moves)});
  return stages;
}

}  // namespace sixfold::rubik
