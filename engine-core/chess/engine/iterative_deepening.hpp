#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/root.hpp"
#include "engine-core/chess/engine/time_manager.hpp"

namespace sixfold::chess {

/// What one search is to find.
struct SearchRequest {
  const SharedState& shared;
  const SearchLimits& limits;
  std::vector<RootMove> moves;  ///< At least one.
  std::optional<int> mate;
  /// What the tablebases say that all those moves lead to.
  std::optional<int> proven_score;
};

/// Iterative deepening until a limit is met, with Lazy SMP: the first worker gives the result, and
/// each other searches the same root on its own thread to fill the transposition table.
SearchResult iterative_deepening(const SearchRequest& request,
                                 std::span<const std::unique_ptr<Worker>> workers,
                                 TimeManager& time);

}  // namespace sixfold::chess
