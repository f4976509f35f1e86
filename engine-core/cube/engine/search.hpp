#pragma once

#include "engine-core/base/search.hpp"
#include "engine-core/cube/engine/options.hpp"
#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

/// Looks for the best action of the side to move, in a game that is not over. Scores are its
/// expected lead over its rivals, and every line can be played as it stands. A node is a position
/// evaluated. Without a limit of time, equal arguments give equal results.
SearchResult search(Position position, const SearchLimits& limits,
                    const EngineOptions& options = {});

}  // namespace sixfold::cube
