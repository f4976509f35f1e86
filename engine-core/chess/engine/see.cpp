#include "engine-core/chess/engine/see.hpp"

namespace sixfold::chess {
namespace {

struct Capturer {
  PieceType type;
  Bitboard squares;
};

Capturer least_valuable_attacker(const Board& board, Bitboard attackers) {
  if (const Bitboard found = attackers & board.pawns; found != 0) return {pawn, found};
  if (const Bitboard found = attackers & board.knights; found != 0) return {knight, found};
  if (const Bitboard found = attackers & board.diagonal & ~board.straight; found != 0) {
    return {bishop, found};
  }
  if (const Bitboard found = attackers & board.straight & ~board.diagonal; found != 0) {
    return {rook, found};
  }
  if (const Bitboard found = attackers & board.diagonal; found != 0) return {queen, found};
  return {king, attackers};
}

Bitboard sliding_attackers(const Board& board, Square to, Bitboard occupied) {
  Bitboard found = 0;
  if ((geometry.diagonal[to] & board.diagonal & occupied) != 0) {
    found |= PortableSliders::diagonal(to, occupied) & board.diagonal;
  }
  if ((geometry.straight[to] & board.straight & occupied) != 0) {
    found |= PortableSliders::straight(to, occupied) & board.straight;
  }
  return found;
}

}  // namespace

int material_gain(const Position& position, Move move) {
  if (move.kind() == Move::en_passant) return piece_values[pawn];
  const int victim =
      position.is_capture(move) ? piece_values[position.board().type_at(move.to())] : 0;
  if (move.kind() != Move::promotion) return victim;
  return victim + piece_values[move.promoted()] - piece_values[pawn];
}

bool see_at_least(const Position& position, Move move, int threshold) {
  if (move.kind() == Move::castling) return threshold <= 0;
  const Board& board = position.board();
  const Square to = move.to();
  const Color us = position.turn();

  // `balance` is how far the side that captured last is above what it needs, if it loses the piece
  // that it captured with.
  int balance = material_gain(position, move) - threshold;
  if (balance < 0) return false;
  balance -=
      piece_values[move.kind() == Move::promotion ? move.promoted() : board.type_at(move.from())];
  if (balance >= 0) return true;

  Bitboard occupied = board.occupied() ^ bit(move.from());
  if (move.kind() == Move::en_passant) occupied ^= bit(to - forward(us));
  const Bitboard leapers = (geometry.pawn[white][to] & board.pawns & board.sides[black]) |
                           (geometry.pawn[black][to] & board.pawns & board.sides[white]) |
                           (geometry.knight[to] & board.knights) |
                           (geometry.king[to] & board.kings);
  for (Color side = opponent(us);; side = opponent(side)) {
    const Bitboard attackers = (leapers | sliding_attackers(board, to, occupied)) & occupied;
    if ((attackers & board.sides[side]) == 0) return side != us;
    const Capturer capturer = least_valuable_attacker(board, attackers & board.sides[side]);
    if (capturer.type == king) return ((attackers & ~board.sides[side]) == 0) == (side == us);
    balance = -balance - 1 - piece_values[capturer.type];
    if (balance >= 0) return side == us;
    occupied ^= bit(first(capturer.squares));
  }
}

}  // namespace sixfold::chess
