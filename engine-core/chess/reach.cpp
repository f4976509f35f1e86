#include "engine-core/chess/reach.hpp"

namespace sixfold::chess {
namespace {

Bitboard sideways(Bitboard set) {
  return (set & ~file_squares(0)) >> 1 | (set & ~file_squares(7)) << 1;
}

Bitboard lengthways(Bitboard set, int ranks = 1) { return set << 8 * ranks | set >> 8 * ranks; }

/// The squares that a piece attacks in one step from any of `from`. A slide is a series of steps.
Bitboard steps(Piece piece, Bitboard from) {
  const Bitboard beside = sideways(from);
  switch (piece.type) {
    case pawn:
      return pawn_attacks(piece.color, from);
    case knight: {
      const Bitboard two_aside = (from & ~file_squares(0) & ~file_squares(1)) >> 2 |
                                 (from & ~file_squares(6) & ~file_squares(7)) << 2;
      return lengthways(beside, 2) | lengthways(two_aside);
    }
    case bishop:
      return lengthways(beside);
    case rook:
      return beside | lengthways(from);
    default:
      return beside | lengthways(from | beside);
  }
}

Bitboard file_of_start(const Reach& reach) { return file_squares(file_of(first(reach.start))); }

bool keeps_to_its_file(const Reach& reach) { return (reach.squares & ~file_of_start(reach)) == 0; }

}  // namespace

Reaches::Reaches(const Board& board) : kings_(board.kings) {
  for (const Color color : {white, black}) {
    for (const Square square : Squares(board.sides[color])) {
      pieces_[color][counts_[color]++] = {{color, board.type_at(square)}, bit(square), bit(square)};
    }
    add_up(color);
  }
}

std::optional<Reaches> Reaches::of(const Position& position) {
  const Board& board = position.board();
  // Standard castling needs no case: king and rook could each step to where it puts them.
  if (position.variant() == Variant::chess960 ? board.rights != 0 : board.en_passant() != 0) {
    return std::nullopt;
  }
  Reaches all(board);
  for (bool grew = true; grew;) {
    grew = false;
    for (const Color color : {white, black}) {
      for (Reach& reach : std::span(all.pieces_[color]).first(all.counts_[color])) {
        const Reach wider = all.widened(reach);
        if (reach.piece.type == pawn && (wider.squares & home_rank(opponent(color))) != 0) {
          return std::nullopt;
        }
        grew = grew || wider != reach;
        reach = wider;
      }
      all.add_up(color);
    }
  }
  return all;
}

void Reaches::add_up(Color color) {
  Totals sum;
  for (const Reach& reach : of(color)) {
    if (reach.fixed()) {
      sum.fixed |= reach.start;
      sum.guarded |= steps(reach.piece, reach.start);
    }
    if (reach.piece.type == king) {
      sum.captures |= reach.attacks & reach.squares;
    } else {
      sum.victims |= reach.squares;
      sum.captures |= reach.attacks;
    }
  }
  totals_[color] = sum;
}

// En passant needs no case: the square that a double step passes over is in that pawn's reach.
Reach Reaches::widened(Reach reach) const {
  const Piece piece = reach.piece;
  const Totals& own = totals_[piece.color];
  const Totals& other = totals_[opponent(piece.color)];

  Bitboard open = ~own.fixed & ~(other.fixed & kings_);
  if (piece.type == king) open &= ~other.guarded;
  const Bitboard ahead = piece.type == pawn ? ~own.fixed & ~other.fixed & ~pawn_barrier(reach) : 0;
  if (piece.type == pawn) open &= other.victims;

  for (Bitboard before = 0; before != reach.squares;) {
    before = reach.squares;
    reach.attacks = steps(piece, before);
    reach.squares |= (reach.attacks & open) | (shift(before, forward(piece.color)) & ahead);
  }
  reach.capturable = piece.type != king && (reach.squares & other.captures) != 0;
  return reach;
}

/// Two pawns that both stay on a file never pass each other.
Bitboard Reaches::pawn_barrier(const Reach& mover) const {
  if (!keeps_to_its_file(mover)) return 0;
  const Color us = mover.piece.color;
  const Bitboard below = mover.start - 1;
  const Bitboard in_front = file_of_start(mover) & (us == white ? ~below ^ mover.start : below);
  Bitboard barrier = 0;
  for (const Color color : {white, black}) {
    for (const Reach& other : of(color)) {
      if ((other.start & in_front) == 0 || other.piece.type != pawn) continue;
      if (other.capturable || !keeps_to_its_file(other)) continue;
      barrier |= bit(us == white ? last(other.squares) : first(other.squares));
    }
  }
  return barrier;
}

}  // namespace sixfold::chess
