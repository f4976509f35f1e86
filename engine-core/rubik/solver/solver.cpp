#include "engine-core/rubik/solver/solver.hpp"

#include <algorithm>

#include "engine-core/rubik/big/big_solver.hpp"
#include "engine-core/rubik/big/depth_solver.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/small/small_solver.hpp"
#include "engine-core/rubik/solver/coarse_cube.hpp"
#include "engine-core/rubik/solver/short_search.hpp"

namespace sixfold::rubik {
namespace {

/// Passes on to `watcher` until that cancels, and notes that it did.
Watcher noting(const Watcher& watcher, bool& cancelled) {
  return [&](const Progress& progress) {
    cancelled = cancelled || !report_progress(watcher, progress.step, progress.done);
    return !cancelled;
  };
}

/// What `method` makes of the coarse cube if that can be solved, and else of the whole.
std::optional<std::vector<Stage>> solve_coarsest(const Cube& cube, const CoarseCube& coarse,
                                                 const auto& method) {
  if (!find_faults(coarse.cube()).empty()) return method(cube);
  auto stages = method(coarse.cube());
  if (stages) {
    for (Stage& stage : *stages) stage.moves = coarse.widened(std::move(stage.moves));
  }
  return stages;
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
    const auto moves = few_turns(cube, coarse, noting(watcher, cancelled));
    if (cancelled) return std::nullopt;
    if (moves) return std::vector<Stage>{{"short", simplified(cube.size(), *moves)}};
  }
  return solve_coarsest(cube, coarse, [&](const Cube& chosen) {
    return chosen.size() <= SmallSolver::max_size ? small.solve(chosen, watcher)
                                                  : solve_big(chosen, small, watcher);
  });
}

std::expected<void, SolveError> check_solvable(const Cube& cube) {
  auto faults = find_faults(cube);
  if (faults.empty()) return {};
  std::string message = "the cube cannot be solved: " + summary(faults);
  return std::unexpected(
      SolveError{SolveError::Kind::unsolvable, std::move(message), std::move(faults)});
}

Solved cancellation() {
  return std::unexpected(SolveError{SolveError::Kind::cancelled, "the search was cancelled"});
}

Solved verified(const Cube& cube, std::vector<Stage> stages) {
  if (solves(cube, all_moves(stages))) return stages;
  return std::unexpected(
      SolveError{SolveError::Kind::unverified,
                 "the solver's moves failed their replay, which is a bug in Sixfold"});
}

}  // namespace

Solver::Solver(TableStore store)
    : small_(std::make_unique<SmallSolver>(store)),
      five_(std::make_unique<FiveReducer>(std::move(store))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

bool Solver::prepare(int size, const Watcher& watcher) {
  return small_->prepare(size <= SmallSolver::max_size ? size : 3, watcher);
}

Solved Solver::solve(const Cube& cube, const Watcher& watcher) { return resume(cube, {}, watcher); }

Solved Solver::resume(const Cube& start, std::vector<Stage> done, const Watcher& watcher) {
  if (auto checked = check_solvable(start); !checked) return std::unexpected(checked.error());
  Cube left = start;
  left.apply(all_moves(done));
  const auto rest = search(left, *small_, watcher);
  if (!rest) return cancellation();
  done.insert(done.end(), rest->begin(), rest->end());
  return verified(start, std::move(done));
}

bool Solver::prepare_shorter(int size, const Watcher& watcher) {
  return size <= SmallSolver::max_size || prepare_depths(size, *small_, *five_, watcher);
}

Solved Solver::shorten(const Cube& cube, std::vector<Stage> known, const Watcher& watcher) {
  if (auto checked = check_solvable(cube); !checked) return std::unexpected(checked.error());
  if (cube.solved() || !can_shorten(cube.size(), known)) return verified(cube, std::move(known));
  bool cancelled = false;
  auto found = solve_coarsest(cube, CoarseCube(cube), [&](const Cube& chosen) {
    return chosen.size() <= SmallSolver::max_size
               ? std::nullopt
               : solve_by_depths(chosen, *small_, *five_, noting(watcher, cancelled));
  });
  if (cancelled) return cancellation();
  const auto turns = [&](const auto& stages) { return turn_count(cube.size(), all_moves(stages)); };
  return verified(cube, std::move(found && turns(*found) < turns(known) ? *found : known));
}

bool can_shorten(int size, std::span<const Stage> stages) {
  return size > SmallSolver::max_size && std::ranges::any_of(stages, [](const Stage& stage) {
           return stage.name == "centres" || stage.name == "parity" || stage.name == "edges";
         });
}

}  // namespace sixfold::rubik
