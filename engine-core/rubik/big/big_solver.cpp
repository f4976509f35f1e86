#include "engine-core/rubik/big/big_solver.hpp"

#include <cmath>

#include "engine-core/rubik/big/finish.hpp"
#include "engine-core/rubik/big/reduction.hpp"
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
  auto last = big::finish_as_three(reduced, small, [&](const Progress& progress) {
    return report_progress(watcher, "3x3", std::lerp(big::reduction_share, 1.0, progress.done));
  });
  if (!last) return std::nullopt;
  if (!last->empty()) stages->push_back({"3x3", std::move(*last)});
  return stages;
}

}  // namespace sixfold::rubik
