#pragma once

#include <optional>

#include "engine-core/base/search.hpp"
#include "engine-core/cube/engine/options.hpp"
#include "engine-core/cube/mcts/tree_search.hpp"

namespace sixfold::cube {

/// Runs the tree search at a level and within limits, and words its result.
///
/// Depth 1 is the policy alone, which runs whatever the limits, so that no answer is blind. Depth 2
/// is 8 simulations, and each further depth has three times as many.
class NetworkSearch {
 public:
  /// The arguments must outlive it. `memory` may be null.
  NetworkSearch(Position& position, const SearchLimits& limits, const EngineOptions& options,
                SearchMemory* memory);

  /// As `Search::advance`.
  std::optional<eval::CubeBatch> advance();
  [[nodiscard]] SearchResult result() const;

 private:
  bool finished();
  [[nodiscard]] SearchLine line_of(const TreeSearch::Choice& choice) const;

  const SearchLimits& limits_;
  SearchTimer timer_;
  SearchMemory own_memory_;
  std::optional<Action> examine_;
  TreeSearch tree_;
  std::size_t most_batch_;
  std::uint64_t most_simulations_;
  SearchResult progress_;  ///< Without lines, nodes or time.
};

}  // namespace sixfold::cube
