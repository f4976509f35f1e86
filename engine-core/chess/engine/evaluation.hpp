#pragma once

#include <array>

#include "sixfold/chess/position.hpp"

namespace sixfold::chess {

/// In hundredths of a pawn, by `PieceType`.
constexpr std::array<int, 6> piece_values{100, 315, 330, 510, 950, 0};

/// How well the side to move stands, in hundredths of a pawn, if no capture is pending.
int evaluate(const Position& position);

}  // namespace sixfold::chess
