#pragma once

#include "engine-core/chess/engine/options.hpp"
#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// The hand-written evaluation: how well the side to move stands, in hundredths of a pawn, if no
/// capture is pending.
int classical_score(const Position& position, const Switches& switches = {});

}  // namespace sixfold::chess
