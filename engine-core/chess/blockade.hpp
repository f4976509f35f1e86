#pragma once

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// True if, within the `Reaches` of the pieces, there is no square on which `winner` could mate the
/// other king. It searches no moves, and false proves nothing.
bool blockade_prevents_mate(const Position& position, Color winner);

}  // namespace sixfold::chess
