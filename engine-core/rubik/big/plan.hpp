#pragma once

#include <vector>

#include "engine-core/rubik/big/insertion.hpp"
#include "engine-core/rubik/big/skeleton.hpp"

namespace sixfold::rubik::big {

/// How hard to search in one stage. Limits are counts, never times, so results are reproducible.
struct StagePlan {
  SkeletonPlan skeleton;
  std::vector<Round> rounds;  ///< They complete a skeleton, so the last has `any_price`.
  /// Edges only: they wrap the moves for earlier depths, before a depth gets its own skeleton.
  std::vector<Round> early_rounds;
};

struct Plan {
  StagePlan centres;
  StagePlan edges;
};

/// `effort` scales the widths and counts of the searches, in per cent.
Plan plan_for(int size, int effort = 100);

/// How hard `solve_by_depths` searches.
struct DepthPlan {
  int width;       ///< Of the beam that reduces a depth.
  int candidates;  ///< The reductions that get insertions.
  std::vector<Round> rounds;
  double depths_share;  ///< Of the time, before the insertions.
};

DepthPlan depth_plan_for(int size, int effort);

}  // namespace sixfold::rubik::big
