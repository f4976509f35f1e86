#pragma once

#include "engine-core/cube/engine/thought.hpp"

namespace sixfold::cube {

/// Monte Carlo tree search in which every side plays for its own score. Each depth has three times
/// the simulations of the last.
void search_max_n(Thought& thought);

}  // namespace sixfold::cube
