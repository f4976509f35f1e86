#include "engine-core/chess/attacks.hpp"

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

/// The squares after `from`, up to and including `to`.
constexpr Bitboard way(const Geometry& known, Square from, Square to) {
  return known.between[from][to] | bit(to);
}

constexpr void add_castling(Geometry& known) {
  for (const Square king_from : Squares(rank_squares(0))) {
    for (const Square rook_from : Squares(rank_squares(0))) {
      const Bitboard walk = way(known, king_from, castled_king(king_from, rook_from));
      const Bitboard room = (walk | way(known, rook_from, castled_rook(king_from, rook_from))) &
                            ~(bit(king_from) | bit(rook_from));
      known.castling_walk[king_from][rook_from] = static_cast<std::uint8_t>(walk);
      known.castling_room[king_from][rook_from] = static_cast<std::uint8_t>(room);
    }
  }
}

constexpr Menace menace_to(const Geometry& known, Square from) {
  Bitboard targets = known.king[from];
  if (contains(home_rank(white) | home_rank(black), from)) {
    const auto& walks = known.castling_walk[file_of(from)];
    targets |= static_cast<Bitboard>(walks.front() | walks.back()) << (8 * rank_of(from));
  }
  Menace menace{};
  for (const Square target : Squares(targets)) {
    menace.knight |= known.knight[target];
    menace.diagonal |= known.diagonal[target];
    menace.straight |= known.straight[target];
  }
  return menace;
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
  add_castling(result);
  for (Square from = 0; from < square_count; ++from) result.menace[from] = menace_to(result, from);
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
