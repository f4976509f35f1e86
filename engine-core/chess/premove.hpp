#pragma once

#include "engine-core/chess/board.hpp"

// A premove is chosen before the rival has replied, so it is judged by the piece's gait alone.
namespace sixfold::chess {

/// The squares straight ahead that a pawn steps to on an empty board.
Bitboard pawn_steps(Color color, Square from);

/// The rook with a right to castle that the king on `from` means by a drag to `to`, or nothing. The
/// king goes on to the rook, or to its new square where that is no ordinary king move.
std::optional<Square> castling_partner(const Board& board, Square from, Square to);

/// Where the piece on `from` might go after some reply. Its own side's squares count, as it may
/// recapture there.
Bitboard premove_targets(const Board& board, Square from);

/// Makes the move to one of the `premove_targets`, whatever stands there.
void make_premove(Board& board, Square from, Square to, PieceType promoted);

/// Empties a square.
void lift(Board& board, Square square);

}  // namespace sixfold::chess
