#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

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

/// Whether it has at most 32 pieces, all of known kinds, with one king of each side.
bool is_sound(const ChessSample& sample);

/// A sound sample's pieces, in the order of their squares.
struct SamplePieces {
  int count = 0;
  std::array<std::uint8_t, 32> kinds{};
  std::array<std::uint8_t, 32> squares{};
  std::array<std::uint8_t, 2> kings{};  ///< The mover's square, and the other side's.
};

SamplePieces pieces_of(const ChessSample& sample);
std::size_t phase_of(const ChessSample& sample);
int score_of(const ChessSample& sample);

constexpr std::string_view chess_data_format = "sixfold-chess-data/1\n";

/// What a data file starts with: a line that names the format, and one that names the teacher.
std::string chess_data_header(const std::string& teacher);

}  // namespace sixfold::training
