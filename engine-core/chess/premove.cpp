#include "engine-core/chess/premove.hpp"

#include <cstdlib>

namespace sixfold::chess {

Bitboard pawn_steps(Color color, Square from) {
  const Bitboard step = shift(bit(from), forward(color));
  return step | shift(step & rank_squares(relative_rank(color, 2)), forward(color));
}

std::optional<Square> castling_partner(const Board& board, Square from, Square to) {
  const auto piece = board.piece_at(from);
  if (!piece || piece->type != king) return std::nullopt;
  const bool far = std::abs(file_of(to) - file_of(from)) > 1;
  for (const Square partner : Squares(board.castling_rooks(piece->color))) {
    const bool towards = (partner > from) == (to > from);
    if (to == partner || (far && towards && to == castled_king(from, partner))) return partner;
  }
  return std::nullopt;
}

Bitboard premove_targets(const Board& board, Square from) {
  const auto piece = board.piece_at(from);
  if (!piece) return 0;
  Bitboard targets = attacks(*piece, from, 0) & ~board.pieces(piece->color, king);
  if (piece->type == pawn) targets |= pawn_steps(piece->color, from);
  for (const Square to : Squares(home_rank(piece->color))) {
    if (castling_partner(board, from, to)) targets |= bit(to);
  }
  return targets;
}

void make_premove(Board& board, Square from, Square to, PieceType promoted) {
  const Piece piece = *board.piece_at(from);
  const auto put = [&](PieceType type, Square square) {
    lift(board, square);
    board.toggle({piece.color, type}, bit(square));
  };
  const auto partner = castling_partner(board, from, to);
  lift(board, from);
  if (piece.type == king) board.rights &= ~home_rank(piece.color);
  if (partner) {
    lift(board, *partner);
    put(king, castled_king(from, *partner));
    put(rook, castled_rook(from, *partner));
  } else {
    const bool promotes = piece.type == pawn && contains(home_rank(opponent(piece.color)), to);
    put(promotes ? promoted : piece.type, to);
  }
}

void lift(Board& board, Square square) {
  if (const auto piece = board.piece_at(square)) board.toggle(*piece, bit(square));
  board.rights &= ~bit(square);
}

}  // namespace sixfold::chess
