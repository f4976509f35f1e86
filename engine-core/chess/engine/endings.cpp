#include "engine-core/chess/engine/endings.hpp"

#include <algorithm>

#include "engine-core/chess/engine/distance.hpp"
#include "engine-core/chess/engine/exchange.hpp"

namespace sixfold::chess {
namespace {

constexpr int largest_lead = 3000;
constexpr int per_step_to_corner = 20;
constexpr int per_step_to_bishops_corner = 110;
constexpr int per_step_to_bare_king = 10;
constexpr int per_step_from_knight = 5;
constexpr int drawish_divisor = 16;

bool pieces_force_mate(const Board& board, Color color) {
  const Bitboard own = board.sides[color];
  const Bitboard bishops = own & board.diagonal;
  const Bitboard knights = own & board.knights;
  return (own & board.straight) != 0 || (bishops != 0 && knights != 0) ||
         ((bishops & dark_squares) != 0 && (bishops & ~dark_squares) != 0) ||
         (several(knights) && count(knights) > 2);
}

int hunt_score(const Board& board, Color hunter) {
  const Square prey = board.king_square(opponent(hunter));
  int score = largest_lead + per_step_to_corner * (6 - centrality(prey)) +
              per_step_to_bare_king * (14 - straight_steps(board.king_square(hunter), prey));
  for (const Square square : Squares(board.sides[hunter])) {
    score += piece_values[board.type_at(square)];
  }
  // Bishop and knight mate only in a corner of the bishop's colour. a1 and h8 are dark.
  if ((board.straight | board.pawns) == 0 && board.diagonal != 0 && !several(board.diagonal)) {
    const int file = (board.diagonal & dark_squares) != 0 ? file_of(prey) : 7 - file_of(prey);
    score += per_step_to_bishops_corner * gap(file + rank_of(prey), 7);
    score -= per_step_from_knight * steps(first(board.knights), prey);
  }
  return score;
}

}  // namespace

std::optional<int> mating_score(const Position& position) {
  const Board& board = position.board();
  for (const Color hunter : {white, black}) {
    if (several(board.sides[opponent(hunter)]) || !pieces_force_mate(board, hunter)) continue;
    const int score = hunt_score(board, hunter);
    return hunter == position.turn() ? score : -score;
  }
  return std::nullopt;
}

int tempered(const Position& position, int score) {
  const Board& board = position.board();
  const Color leader = score > 0 ? position.turn() : opponent(position.turn());
  score = std::clamp(score, -largest_lead, largest_lead);
  const bool can_win = (board.pawns & board.sides[leader]) != 0 || pieces_force_mate(board, leader);
  return can_win ? score : score / drawish_divisor;
}

}  // namespace sixfold::chess
