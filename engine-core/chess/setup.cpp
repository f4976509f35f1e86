#include "engine-core/chess/setup.hpp"

namespace sixfold::chess {
namespace {

constexpr int most_pieces = 16;
constexpr int most_pawns = 8;
constexpr int most_checkers = 2;

/// Whether every square holds one piece of one side, or nothing.
bool is_coherent(const Board& board) {
  Bitboard typed = 0;
  for (const Bitboard set :
       {board.pawns, board.knights, board.diagonal | board.straight, board.kings}) {
    if ((typed & set) != 0) return false;
    typed |= set;
  }
  return typed == (board.sides[white] ^ board.sides[black]) && typed == board.occupied();
}

void add_material_problems(const Board& board, Color color, std::vector<std::string>& found) {
  const std::string has = std::string(name(color)) + " has ";
  const int kings = count(board.pieces(color, king));
  const int pawns = count(board.pieces(color, pawn));
  const int pieces = count(board.sides[color]);
  if (kings == 0) found.push_back(has + "no king");
  if (kings > 1) found.push_back(has + std::to_string(kings) + " kings");
  if (pawns > most_pawns) found.push_back(has + std::to_string(pawns) + " pawns (at most 8)");
  if (pieces > most_pieces) found.push_back(has + std::to_string(pieces) + " pieces (at most 16)");
}

void add_check_problems(const Setup& setup, Color color, std::vector<std::string>& found) {
  if (count(setup.board.pieces(color, king)) != 1) return;
  const int checkers = count(setup.board.checkers(color));
  const std::string in_check = std::string(name(color)) + " is in check";
  if (color != setup.turn && checkers > 0) {
    found.push_back(in_check + " but it is " + std::string(name(setup.turn)) + "'s move");
  } else if (checkers > most_checkers) {
    found.push_back(in_check + " from " + std::to_string(checkers) + " pieces at once");
  }
}

Bitboard usable_castling(const Setup& setup, Color color) {
  if (count(setup.board.pieces(color, king)) != 1) return 0;
  const Square king_square = setup.board.king_square(color);
  if (!contains(home_rank(color), king_square)) return 0;
  const Bitboard rooks = setup.board.castling_rooks(color) & setup.board.pieces(color, rook);
  if (setup.variant == Variant::standard) {
    return file_of(king_square) == 4 ? rooks & (file_squares(0) | file_squares(7)) : 0;
  }
  const Bitboard west = rooks & (bit(king_square) - 1);
  const Bitboard east = rooks & ~west;
  return (west != 0 ? bit(first(west)) : 0) | (east != 0 ? bit(last(east)) : 0);
}

Bitboard usable_en_passant(const Board& board, Color us) {
  if (count(board.pieces(us, king)) != 1) return 0;
  const Color them = opponent(us);
  const Bitboard target = board.en_passant() & rank_squares(relative_rank(us, 5));
  const Bitboard trail = target | shift(target, forward(us));
  const Bitboard victim = shift(target, -forward(us)) & board.pieces(them, pawn);
  if (victim == 0 || several(target) || (trail & board.occupied()) != 0) return 0;
  for (const Square from : Squares(pawn_attacks(them, target) & board.pieces(us, pawn))) {
    const Bitboard blockers = board.occupied() ^ bit(from) ^ target ^ victim;
    if ((board.attackers(them, board.king_square(us), blockers) & ~victim) == 0) return target;
  }
  return 0;
}

}  // namespace

std::vector<std::string> problems(const Setup& setup) {
  if (!is_coherent(setup.board)) return {"a square holds more than one piece, or part of one"};
  std::vector<std::string> found;
  for (const Color color : {white, black}) add_material_problems(setup.board, color, found);
  if (const Bitboard stranded = setup.board.pawns & (home_rank(white) | home_rank(black))) {
    std::string problem = "no pawn can stand on the first or last rank:";
    for (const Square square : Squares(stranded)) problem += " " + square_name(square);
    found.push_back(problem);
  }
  for (const Color color : {white, black}) add_check_problems(setup, color, found);
  if (setup.halfmove_clock < 0 || setup.halfmove_clock > max_counter) {
    found.emplace_back("the halfmove clock must be from 0 to 1000000");
  }
  if (setup.move_number < 1 || setup.move_number > max_counter) {
    found.emplace_back("the move number must be from 1 to 1000000");
  }
  return found;
}

Bitboard usable_rights(const Setup& setup) {
  return usable_castling(setup, white) | usable_castling(setup, black) |
         usable_en_passant(setup.board, setup.turn);
}

}  // namespace sixfold::chess
