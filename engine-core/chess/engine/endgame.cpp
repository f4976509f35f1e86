#include "engine-core/chess/engine/endgame.hpp"

#include <algorithm>

#include "engine-core/chess/engine/distance.hpp"
#include "engine-core/chess/engine/see.hpp"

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

int mop_up(const Board& board, Color strong) {
  const Square weak_king = board.king_square(opponent(strong));
  int score = largest_lead + per_step_to_corner * (6 - centrality(weak_king)) +
              per_step_to_bare_king * (14 - straight_steps(board.king_square(strong), weak_king));
  for (const Square square : Squares(board.sides[strong])) {
    score += piece_values[board.type_at(square)];
  }
  // Bishop and knight mate only in a corner of the bishop's colour. a1 and h8 are dark.
  if ((board.straight | board.pawns) == 0 && board.diagonal != 0 && !several(board.diagonal)) {
    const int file =
        (board.diagonal & dark_squares) != 0 ? file_of(weak_king) : 7 - file_of(weak_king);
    score += per_step_to_bishops_corner * gap(file + rank_of(weak_king), 7);
    score -= per_step_from_knight * steps(first(board.knights), weak_king);
  }
  return score;
}

}  // namespace

std::optional<int> mop_up_score(const Position& position) {
  const Board& board = position.board();
  for (const Color strong : {white, black}) {
    if (several(board.sides[opponent(strong)]) || !pieces_force_mate(board, strong)) continue;
    const int score = mop_up(board, strong);
    return strong == position.turn() ? score : -score;
  }
  return std::nullopt;
}

int scale_for_endgame(const Position& position, int score) {
  const Board& board = position.board();
  const Color leader = score > 0 ? position.turn() : opponent(position.turn());
  score = std::clamp(score, -largest_lead, largest_lead);
  const bool can_win = (board.pawns & board.sides[leader]) != 0 || pieces_force_mate(board, leader);
  return can_win ? score : score / drawish_divisor;
}

}  // namespace sixfold::chess
