#include "engine-core/rubik/solver/solver.hpp"

#include "engine-core/rubik/big/big_solver.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/small/small_solver.hpp"
#include "engine-core/rubik/solver/coarse_cube.hpp"
#include "engine-core/rubik/solver/short_search.hpp"

namespace sixfold::rubik {
namespace {

std::optional<std::vector<Stage>> general_solution(const Cube& cube, SmallSolver& small,
                                                   const Watcher& watcher) {
  if (cube.size() <= SmallSolver::max_size) return small.solve(cube, watcher);
  return solve_big(cube, small, watcher);
}

/// The widths of the blocks guide the beam search, so it may do better on the whole cube.
std::optional<Moves> few_turns(const Cube& cube, const CoarseCube& coarse, const Watcher& watcher) {
  // A slice of the coarse cube may be a block of inner layers, which takes two turns.
  const auto turns = [&](const Moves& moves) -> std::size_t {
    return turn_count(cube.size(), simplified(cube.size(), moves));
  };
  auto moves = short_solution(coarse.cube(), watcher);
  if (moves) moves = coarse.widened(*moves);
  if (coarse.cube().size() == cube.size() || (moves && turns(*moves) <= short_enough)) return moves;
  auto others = short_solution(cube, watcher);
  return others && (!moves || turns(*others) < turns(*moves)) ? others : moves;
}

/// Nothing if the watcher cancelled.
std::optional<std::vector<Stage>> search(const Cube& cube, SmallSolver& small,
                                         const Watcher& watcher) {
  if (cube.solved()) return std::vector<Stage>{};
  const CoarseCube coarse(cube);
  // The solutions of a 2x2 are the shortest already.
  if (cube.size() > 2) {
    bool cancelled = false;
    const auto moves = few_turns(cube, coarse, [&](const Progress& progress) {
      cancelled = cancelled || !report_progress(watcher, progress.step, progress.done);
      return !cancelled;
    });
    if (cancelled) return std::nullopt;
    if (moves) return std::vector<Stage>{{"short", simplified(cube.size(), *moves)}};
  }
  if (!find_faults(coarse.cube()).empty()) return general_solution(cube, small, watcher);
  auto stages = general_solution(coarse.cube(), small, watcher);
  if (stages) {
    for (Stage& stage : *stages) stage.moves = coarse.widened(std::move(stage.moves));
  }
  return stages;
}

}  // namespace

Solver::Solver(TableStore store) : small_(std::make_unique<SmallSolver>(std::move(store))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

bool Solver::prepare(int size, const Watcher& watcher) {
  return small_->prepare(size <= SmallSolver::max_size ? size : 3, watcher);
}

Solved Solver::solve(const Cube& cube, const Watcher& watcher) { return resume(cube, {}, watcher); }

Solved Solver::resume(const Cube& start, std::vector<Stage> done, const Watcher& watcher) {
  using enum SolveError::Kind;
  if (auto faults = find_faults(start); !faults.empty()) {
    std::string message = "the cube cannot be solved: " + summary(faults);
    return std::unexpected(SolveError{unsolvable, std::move(message), std::move(faults)});
  }
  Cube left = start;
  left.apply(all_moves(done));
  const auto rest = search(left, *small_, watcher);
  if (!rest) return std::unexpected(SolveError{cancelled, "the search was cancelled"});
  done.insert(done.end(), rest->begin(), rest->end());
  if (!solves(start, all_moves(done))) {
    return std::unexpected(SolveError{
        unverified, "the solver's moves failed their replay, which is a bug in Sixfold"});
  }
  return done;
}

}  // namespace sixfold::rubik
