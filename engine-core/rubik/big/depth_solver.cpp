#include "engine-core/rubik/big/depth_solver.hpp"

#include <algorithm>
#include <array>

#include "engine-core/rubik/big/centres.hpp"
#include "engine-core/rubik/big/finish.hpp"
#include "engine-core/rubik/big/long_wraps.hpp"
#include "engine-core/rubik/big/plan.hpp"
#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {
namespace big {
namespace {

constexpr std::string_view shorter_step = "shorter";

struct Candidate {
  Moves reduction;
  Moves finish;
};

/// Once it is cancelled, every part returns nothing.
class DepthSolver {
 public:
  DepthSolver(const Cube& cube, SmallSolver& small, const FiveReducer& five, const Watcher& watcher,
              int effort)
      : cube_(cube),
        size_(cube.size()),
        small_(small),
        five_(five),
        plan_(depth_plan_for(size_, effort)),
        meter_(watcher) {}

  std::optional<Candidate> run() {
    meter_.begin(shorter_step, plan_.depths_share);
    std::vector<Moves> reductions = reduce_core();
    const int depths = (size_ - 3) / 2;
    for (int depth = depths; depth > 0 && !reductions.empty(); --depth) {
      meter_.enter(depths - depth, depths);
      reductions = reduce_depth(reductions.front(), depth);
    }
    std::vector<Candidate> candidates = with_finishes(reductions);
    meter_.begin(shorter_step, 1);
    for (int index = 0; index < std::ssize(candidates); ++index) {
      meter_.enter(index, static_cast<int>(candidates.size()));
      insert_centres(candidates[index].reduction);
    }
    if (candidates.empty() || meter_.cancelled()) return std::nullopt;
    return std::ranges::min(candidates, {}, [&](const Candidate& each) { return turns(each); });
  }

 private:
  [[nodiscard]] int turns(const Candidate& candidate) const {
    return turn_count(size_, candidate.reduction) + turn_count(size_, candidate.finish);
  }

  [[nodiscard]] Cube after(const Moves& moves) const {
    Cube cube = cube_;
    cube.apply(moves);
    return cube;
  }

  /// For the small solvers, whose own steps are too brief to show.
  Watcher pulse() {
    return [this](const Progress&) { return meter_.report(); };
  }

  /// An even cube's inmost slices are a 4x4's.
  std::vector<Moves> reduce_core() {
    if (size_ % 2 == 1) return {Moves{}};
    const std::array layers{0, size_ / 2 - 1, size_ / 2, size_ - 1};
    auto stages = small_.solve(sampled(cube_, layers), pulse());
    if (!stages) return {};
    std::erase_if(*stages, [](const Stage& stage) { return stage.name == "3x3"; });
    return {unsampled(all_moves(*stages), layers)};
  }

  std::vector<Moves> reduce_depth(const Moves& inner, int depth) {
    const std::array layers{0, depth, size_ / 2, size_ - 1 - depth, size_ - 1};
    const Cube sample = sampled(after(inner), layers);
    // An even cube has no cross centres, and solving half of another family would save nothing.
    const Centres centres = size_ % 2 == 1 ? Centres::all : Centres::diagonal;
    const auto go_on = [&](double done) {
      meter_.reach(done);
      return meter_.report();
    };
    std::vector<Moves> reductions =
        five_.reduce(recoloured(sample, scheme_for(sample)), centres, plan_.width, go_on);
    for (Moves& moves : reductions) {
      const Moves outer = unsampled(std::exchange(moves, inner), layers);
      join(moves, outer);
    }
    return reductions;
  }

  /// The shortest few. Commutators for centres change nothing for the 3x3.
  std::vector<Candidate> with_finishes(const std::vector<Moves>& reductions) {
    std::vector<Candidate> candidates;
    for (const Moves& reduction : reductions) {
      auto finish = finish_as_three(after(reduction), small_, pulse());
      if (!finish) return {};
      candidates.push_back({reduction, std::move(*finish)});
    }
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) { return turns(each); });
    candidates.resize(std::min<std::size_t>(candidates.size(), plan_.candidates));
    return candidates;
  }

  void insert_centres(Moves& reduction) {
    const Cube reduced = after(reduction);
    const Cube middles = sampled(reduced, std::array{0, size_ / 2, size_ - 1});
    Skeleton skeleton{reduction, recoloured(reduced, scheme_for(middles)), 0};
    insert_long_wraps(skeleton, meter_);
    const auto unsolved = [](const Cube& cube) {
      std::vector<Family> families = centre_families(cube);
      std::erase_if(families, [](const Family& family) { return misplaced(family) == 0; });
      return families;
    };
    reduction = simplified(size_, best_completion({&skeleton, 1}, unsolved, plan_.rounds, meter_));
  }

  const Cube& cube_;
  int size_;
  SmallSolver& small_;
  const FiveReducer& five_;
  DepthPlan plan_;
  ProgressMeter meter_;
};

}  // namespace
}  // namespace big

bool prepare_depths(int size, SmallSolver& small, FiveReducer& five, const Watcher& watcher) {
  return small.prepare(size % 2 == 0 ? 4 : 3, watcher) && five.prepare(watcher);
}

std::optional<std::vector<Stage>> solve_by_depths(const Cube& cube, SmallSolver& small,
                                                  FiveReducer& five, const Watcher& watcher,
                                                  int effort) {
  require_solvable(cube);
  if (!prepare_depths(cube.size(), small, five, watcher)) return std::nullopt;
  auto best = big::DepthSolver(cube, small, five, watcher, effort).run();
  if (!best) return std::nullopt;
  std::vector<Stage> stages{{"reduction", std::move(best->reduction)},
                            {"3x3", std::move(best->finish)}};
  std::erase_if(stages, [](const Stage& stage) { return stage.moves.empty(); });
  return stages;
}

}  // namespace sixfold::rubik
