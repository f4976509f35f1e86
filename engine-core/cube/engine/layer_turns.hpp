#pragma once

#include <vector>

#include "engine-core/cube/engine/worths.hpp"
#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

/// Drops all layer turns but the few that make and break anchors best for a side with this aim. The
/// 72 of them would take longer to evaluate than all other actions together.
void thin_layer_turns(const Position& position, const Worths& aim, std::vector<Action>& actions);

}  // namespace sixfold::cube
