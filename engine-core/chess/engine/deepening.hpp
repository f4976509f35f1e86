#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/root.hpp"
#include "engine-core/chess/engine/time_plan.hpp"

namespace sixfold::chess {

/// What one search is to find.
struct Assignment {
  const Task& task;
  const SearchLimits& limits;
  std::vector<RootMove> moves;  ///< At least one.
  std::optional<int> mate;
  /// What the tablebases say that all those moves lead to.
  std::optional<int> proven_score;
};

/// Searches ever deeper until a limit is met. The first tree gives the result. Each other searches
/// the same root on a thread of its own, and helps by filling the shared table.
SearchResult deepen(const Assignment& assignment, std::span<const std::unique_ptr<Tree>> trees,
                    TimePlan& time);

}  // namespace sixfold::chess
