#pragma once

#include <array>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// For exchanges and move ordering: in hundredths of a pawn, by `PieceType`.
constexpr std::array<int, 6> piece_values{100, 320, 320, 500, 950, 0};

/// What a move wins at once, by capture and promotion.
int material_gain(const Position& position, Move move);

/// Static exchange evaluation: whether the move wins at least `threshold` when both sides go on
/// capturing on its square, with their cheapest piece, for as long as it pays. It sees pieces
/// behind others, but no pins.
bool see_at_least(const Position& position, Move move, int threshold);

}  // namespace sixfold::chess
