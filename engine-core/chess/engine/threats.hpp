#pragma once

#include <array>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// What the side that waits attacks.
struct Threats {
  static Threats against(const Position& position);

  Bitboard all = 0;
  /// By `PieceType`: the squares on which a cheaper piece could take it.
  std::array<Bitboard, piece_letters.size()> by_lesser{};
};

inline Threats Threats::against(const Position& position) {
  const Board& board = position.board();
  const Color them = opponent(position.turn());
  const Bitboard occupied = board.occupied();
  const Bitboard by_pawns = pawn_attacks(them, board.pieces(them, pawn));
  Bitboard by_minors = by_pawns;
  for (const Square from : Squares(board.pieces(them, knight))) by_minors |= geometry.knight[from];
  for (const Square from : Squares(board.pieces(them, bishop))) {
    by_minors |= PortableSliders::diagonal(from, occupied);
  }
  Bitboard by_rooks = by_minors;
  for (const Square from : Squares(board.pieces(them, rook))) {
    by_rooks |= PortableSliders::straight(from, occupied);
  }
  Bitboard all = by_rooks | geometry.king[board.king_square(them)];
  for (const Square from : Squares(board.pieces(them, queen))) {
    all |= PortableSliders::diagonal(from, occupied) | PortableSliders::straight(from, occupied);
  }
  return {all, {0, by_pawns, by_pawns, by_minors, by_rooks, 0}};
}

}  // namespace sixfold::chess
