#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "engine-core/chess/position.hpp"

namespace sixfold::training {

/// A quiet position and its score, as a data file holds them. The board is turned so that the side
/// to move plays up it. All numbers are little-endian:
///
///     bytes  0-7    the occupied squares
///     bytes  8-23   four bits for each of them in rising order, the low half of a byte first:
///                   the `PieceType`, plus 6 for the side that waits
///     bytes 24-25   the score for the side to move, signed, in hundredths of a pawn
using ChessSample = std::array<std::uint8_t, 26>;

ChessSample pack(const chess::Position& position, int score);

/// The sample's board, with White to move and no rights.
Result<chess::Position> position_of(const ChessSample& sample);

/// What a data file starts with: a line that names the format, and one that names the teacher.
std::string chess_data_header(const std::string& teacher);

}  // namespace sixfold::training
