#pragma once

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// The evaluation that the network's raw score for the side to move stands for.
///
/// The network has seen few lopsided positions, and its teacher's scale flattens them, so a spare
/// queen gets little more than a spare bishop. This adds the material that it leaves out.
int network_evaluation(const Position& position, int raw_score);

}  // namespace sixfold::chess
