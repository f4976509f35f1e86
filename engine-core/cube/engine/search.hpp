#pragma once

#include "sixfold/base/search.hpp"
#include "sixfold/cube/engine/options.hpp"
#include "sixfold/cube/position.hpp"

namespace sixfold::cube {

/// Looks for the best action of the side to move, in a game that is not over.
///
/// This is best-reply search: alpha-beta in which, between two turns of the searching side, only
/// the one rival with the most harmful reply moves. With two sides it is plain alpha-beta. Each
/// reported line can be played as it stands, so it ends where the search skipped a side's turn.
SearchResult search(Position position, const SearchLimits& limits,
                    const EngineOptions& options = {});

}  // namespace sixfold::cube
