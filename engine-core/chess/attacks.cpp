#include "sixfold/chess/attacks.hpp"

#include <utility>

namespace sixfold::chess {
namespace {

/// The square so many files and ranks away, or nothing if that is off the board.
constexpr Bitboard offset(Square from, int files, int ranks) {
  const int file = file_of(from) + files;
  const int rank = rank_of(from) + ranks;
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? bit(square_at(file, rank)) : 0;
}

constexpr Bitboard leaps(Square from, int across, int along) {
  Bitboard targets = 0;
  for (const int a : {across, -across}) {
    for (const int b : {along, -along}) targets |= offset(from, a, b) | offset(from, b, a);
  }
  return targets;
}

/// Walks to the edge of the board, and notes what lies between `from` and each square on the way.
constexpr Bitboard ray(Square from, int files, int ranks, PerSquare<Bitboard>& between) {
  Bitboard passed = 0;
  for (Bitboard next = offset(from, files, ranks); next != 0;
       next = offset(first(next), files, ranks)) {
    between[first(next)] = passed;
    passed |= next;
  }
  return passed;
}

constexpr Geometry measure_board() {
  Geometry result{};
  for (Square from = 0; from < square_count; ++from) {
    const auto line = [&](int files, int ranks, Bitboard& all) {
      const Line halves{.below = ray(from, -files, -ranks, result.between[from]),
                        .above = ray(from, files, ranks, result.between[from])};
      all |= halves.below | halves.above;
      return halves;
    };
    result.pawn[white][from] = pawn_attacks(white, bit(from));
    result.pawn[black][from] = pawn_attacks(black, bit(from));
    result.knight[from] = leaps(from, 1, 2);
    result.king[from] = leaps(from, 0, 1) | leaps(from, 1, 1);
    Bitboard& diagonal = result.diagonal[from];
    Bitboard& straight = result.straight[from];
    result.diagonal_lines[from] = {line(1, 1, diagonal), line(-1, 1, diagonal)};
    result.straight_lines[from] = {line(1, 0, straight), line(0, 1, straight)};
  }
  return result;
}

}  // namespace

constinit const Geometry geometry = measure_board();

Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece.type) {
    case pawn:
      return geometry.pawn[piece.color][from];
    case knight:
      return geometry.knight[from];
    case bishop:
      return PortableSliders::diagonal(from, occupied);
    case rook:
      return PortableSliders::straight(from, occupied);
    case queen:
      return PortableSliders::diagonal(from, occupied) | PortableSliders::straight(from, occupied);
    case king:
      return geometry.king[from];
  }
  std::unreachable();
}

}  // namespace sixfold::chess
