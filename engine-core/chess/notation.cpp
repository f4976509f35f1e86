#include "engine-core/chess/notation.hpp"

#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {
namespace {

/// As little of the origin as tells a piece from the others of its type that can make the move.
std::string disambiguation(const Position& position, Move move, PieceType type) {
  const Bitboard others = position.board().pieces(position.turn(), type) ^ bit(move.from());
  if ((attacks({position.turn(), type}, move.to(), position.board().occupied()) & others) == 0) {
    return "";
  }
  Bitboard rivals = 0;
  for (const Move legal : legal_moves(position)) {
    if (legal.to() == move.to()) rivals |= bit(legal.from()) & others;
  }
  if (rivals == 0) return "";
  if ((rivals & file_squares(file_of(move.from()))) == 0) return {file_letter(move.from())};
  if ((rivals & rank_squares(rank_of(move.from()))) == 0) return {rank_digit(move.from())};
  return square_name(move.from());
}

std::string san_without_check(const Position& position, Move move) {
  if (move.kind() == Move::castling) return move.to() > move.from() ? "O-O" : "O-O-O";
  const PieceType type = position.board().type_at(move.from());
  const bool capture = position.is_capture(move);
  std::string text;
  if (type != pawn) {
    text = piece_letters[type] + disambiguation(position, move, type);
  } else if (capture) {
    text = file_letter(move.from());
  }
  if (capture) text += 'x';
  text += square_name(move.to());
  if (move.kind() == Move::promotion) text += {'=', piece_letters[move.promoted()]};
  return text;
}

}  // namespace

std::string to_uci(Move move, Variant variant) {
  const bool king_walks = move.kind() == Move::castling && variant == Variant::standard;
  std::string text = square_name(move.from()) +
                     square_name(king_walks ? castled_king(move.from(), move.to()) : move.to());
  if (move.kind() == Move::promotion) text += "pnbrq"[move.promoted()];
  return text;
}

std::string to_san(const Position& position, Move move) {
  if (move == Move::null()) return "--";
  std::string text = san_without_check(position, move);
  if (const Position next = position.after(move); next.in_check()) {
    text += legal_moves(next).empty() ? '#' : '+';
  }
  return text;
}

}  // namespace sixfold::chess
