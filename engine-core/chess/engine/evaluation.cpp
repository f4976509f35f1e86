#include "sixfold/chess/engine/evaluation.hpp"

#include <algorithm>
#include <cstdlib>

namespace sixfold::chess {
namespace {

/// A term's worth with all pieces on the board, and with none but kings and pawns.
struct Score {
  int middle = 0;
  int end = 0;

  void add(Score term, int times = 1) {
    middle += term.middle * times;
    end += term.end * times;
  }
};

// By `PieceType`.
constexpr std::array<int, 6> phase_weights{0, 1, 1, 2, 4, 0};
constexpr std::array<Score, 6> per_step_to_centre{
    {{4, 0}, {9, 7}, {4, 4}, {0, 0}, {0, 4}, {-14, 11}}};
constexpr std::array<Score, 6> per_safe_move{{{0, 0}, {4, 4}, {4, 4}, {2, 4}, {1, 2}, {0, 0}}};
constexpr int full_phase = 24;

constexpr Score per_pawn_advance{1, 6};
constexpr Score per_passed_advance_squared{2, 4};
constexpr Score centre_pawn{14, 0};
constexpr Score doubled_pawn{-6, -10};
constexpr Score isolated_pawn{-10, -12};
constexpr Score minor_piece_at_home{-12, 0};
constexpr Score bishop_pair{25, 45};
constexpr Score rook_on_open_file{18, 6};
constexpr Score per_shield_pawn{11, 0};
constexpr Score per_attack_near_king{6, 0};
constexpr int tempo = 10;

constexpr int per_step_to_corner = 20;
constexpr int per_step_to_bare_king = 10;
/// What is left of a lead that cannot be turned into mate.
constexpr int drawish_divisor = 16;

constexpr Bitboard centre =
    (file_squares(3) | file_squares(4)) & (rank_squares(3) | rank_squares(4));

/// From 0 in a corner to 6 in the centre.
int centrality(Square square) {
  return std::min(file_of(square), 7 - file_of(square)) +
         std::min(rank_of(square), 7 - rank_of(square));
}

Score pawn_terms(const Board& board, Color us, Square square) {
  const Bitboard own = board.pieces(us, pawn);
  const Bitboard file = file_squares(file_of(square));
  const Bitboard neighbours = (file << 1 & ~file_squares(0)) | (file >> 1 & ~file_squares(7));
  const Bitboard ahead = us == white ? all_squares << (8 * rank_of(square) + 8)
                                     : all_squares >> (64 - 8 * rank_of(square));
  const int advance = relative_rank(us, rank_of(square)) - 1;
  Score score;
  score.add(per_pawn_advance, advance);
  if (contains(centre, square)) score.add(centre_pawn);
  if (several(own & file)) score.add(doubled_pawn);
  if ((own & neighbours) == 0) score.add(isolated_pawn);
  if ((board.pieces(opponent(us), pawn) & (file | neighbours) & ahead) == 0) {
    score.add(per_passed_advance_squared, advance * advance);
  }
  return score;
}

Score side_terms(const Board& board, Color us) {
  const Color them = opponent(us);
  const Bitboard own_pawns = board.pieces(us, pawn);
  const Bitboard safe = ~board.sides[us] & ~pawn_attacks(them, board.pieces(them, pawn));
  const Bitboard near_their_king = geometry.king[board.king_square(them)];
  Score score;
  for (const Square square : Squares(board.sides[us])) {
    const PieceType type = board.type_at(square);
    score.add({piece_values[type], piece_values[type]});
    score.add(per_step_to_centre[type], centrality(square));
    if (type == pawn) {
      score.add(pawn_terms(board, us, square));
    } else if (type == king) {
      score.add(per_shield_pawn, count(geometry.king[square] & own_pawns));
    } else {
      const Bitboard attacked = attacks({us, type}, square, board.occupied());
      score.add(per_safe_move[type], count(attacked & safe));
      score.add(per_attack_near_king, count(attacked & near_their_king));
      if (type < rook && contains(home_rank(us), square)) score.add(minor_piece_at_home);
      if (type == rook && (own_pawns & file_squares(file_of(square))) == 0) {
        score.add(rook_on_open_file);
      }
    }
  }
  if (several(board.pieces(us, bishop))) score.add(bishop_pair);
  return score;
}

/// Mate needs a bare king in a corner and the other king close, long before a search can see it.
int hunt_bonus(const Board& board, Color hunter) {
  if (several(board.sides[opponent(hunter)])) return 0;
  const Square own = board.king_square(hunter);
  const Square prey = board.king_square(opponent(hunter));
  const int distance =
      std::abs(file_of(own) - file_of(prey)) + std::abs(rank_of(own) - rank_of(prey));
  return per_step_to_corner * (6 - centrality(prey)) + per_step_to_bare_king * (14 - distance);
}

bool can_force_mate(const Board& board, Color color) {
  const Bitboard own = board.sides[color] & ~board.kings;
  return (own & (board.pawns | board.straight)) != 0 ||
         count(own) > ((own & board.diagonal) != 0 ? 1 : 2);
}

}  // namespace

int evaluate(const Position& position) {
  const Board& board = position.board();
  const Color us = position.turn();
  const Color them = opponent(us);
  Score score = side_terms(board, us);
  score.add(side_terms(board, them), -1);

  int phase = 0;
  for (const PieceType type : {knight, bishop, rook, queen}) {
    phase += phase_weights[type] * count(board.pieces(type));
  }
  phase = std::min(phase, full_phase);
  const int lead = (score.middle * phase + score.end * (full_phase - phase)) / full_phase +
                   hunt_bonus(board, us) - hunt_bonus(board, them) + tempo;
  return can_force_mate(board, lead > 0 ? us : them) ? lead : lead / drawish_divisor;
}

}  // namespace sixfold::chess
