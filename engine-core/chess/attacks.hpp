#pragma once

#include <array>
#include <cstdint>

#include "engine-core/chess/bitboard.hpp"

namespace sixfold::chess {

template <class T>
using PerSquare = std::array<T, square_count>;

/// The two halves of a line through a square, without the square itself.
struct Line {
  Bitboard below;
  Bitboard above;
};

/// The squares from which each kind of piece might attack a square that a king can step or castle
/// to. Pieces elsewhere cannot hinder it.
struct Menace {
  Bitboard knight;
  Bitboard diagonal;
  Bitboard straight;
};

/// What pieces attack on an empty board.
struct Geometry {
  std::array<PerSquare<Bitboard>, 2> pawn;  ///< By `Color`.
  PerSquare<Bitboard> knight;
  PerSquare<Bitboard> king;
  PerSquare<Bitboard> diagonal;
  PerSquare<Bitboard> straight;
  PerSquare<std::array<Line, 2>> diagonal_lines;
  PerSquare<std::array<Line, 2>> straight_lines;
  PerSquare<Menace> menace;  ///< By the king's square.
  /// By the files of king and rook, with a bit for each file: what the king crosses or lands on
  /// when it castles, and what must be empty.
  std::array<std::array<std::uint8_t, 8>, 8> castling_walk;
  std::array<std::array<std::uint8_t, 8>, 8> castling_room;
  /// The squares strictly between two squares of one line; empty for any other pair.
  PerSquare<PerSquare<Bitboard>> between;
};

extern const Geometry geometry;

/// Attacks of sliding pieces by arithmetic alone, for any CPU.
struct PortableSliders {
  static Bitboard diagonal(Square from, Bitboard occupied) {
    const auto& lines = geometry.diagonal_lines[from];
    return along(lines[0], occupied) | along(lines[1], occupied);
  }

  static Bitboard straight(Square from, Bitboard occupied) {
    const auto& lines = geometry.straight_lines[from];
    return along(lines[0], occupied) | along(lines[1], occupied);
  }

 private:
  // Subtracting the nearest blocker below from the blockers above flips every bit from the one up
  // to the nearest of the others.
  static Bitboard along(const Line& line, Bitboard occupied) {
    const Bitboard nearest_below = bit(last((line.below & occupied) | 1));
    const Bitboard above = line.above & occupied;
    return (line.below | line.above) & (above ^ (above - nearest_below));
  }
};

/// The squares that the king crosses or lands on when it castles with a rook.
inline Bitboard castling_walk(Color us, Square king_from, Square rook_from) {
  const Bitboard files = geometry.castling_walk[file_of(king_from)][file_of(rook_from)];
  return files << first(home_rank(us));
}

/// The squares that must be empty for that.
inline Bitboard castling_room(Color us, Square king_from, Square rook_from) {
  const Bitboard files = geometry.castling_room[file_of(king_from)][file_of(rook_from)];
  return files << first(home_rank(us));
}

/// The squares that a piece attacks, up to and including the first piece in each direction.
Bitboard attacks(Piece piece, Square from, Bitboard occupied);

}  // namespace sixfold::chess
