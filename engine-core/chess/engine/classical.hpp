#pragma once

#include "sixfold/chess/engine/options.hpp"
#include "sixfold/chess/position.hpp"

namespace sixfold::chess {

/// The hand-written evaluation: how well the side to move stands, in hundredths of a pawn, if no
/// capture is pending.
int classical_score(const Position& position, const Switches& switches = {});

}  // namespace sixfold::chess
