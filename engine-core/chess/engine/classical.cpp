#include "engine-core/chess/engine/classical.hpp"

#include <algorithm>
#include <array>

#include "engine-core/chess/engine/distance.hpp"

namespace sixfold::chess {
namespace {

/// Tapered evaluation: a term's value in the middlegame, and with only kings and pawns left.
struct Score {
  int middle = 0;
  int end = 0;

  constexpr void add(Score term, int times = 1) {
    middle += term.middle * times;
    end += term.end * times;
  }
};

template <class T>
using PerType = std::array<T, 6>;

constexpr PerType<Score> material{{{82, 108}, {330, 320}, {345, 340}, {470, 560}, {990, 1020}, {}}};
constexpr PerType<int> phase_weights{0, 1, 1, 2, 4, 0};
constexpr int full_phase = 24;
constexpr int tempo = 14;

// The piece-square tables are made of these. The king hides at first, and then takes the centre.
constexpr PerType<Score> per_step_to_centre{{{3, 0}, {10, 8}, {4, 4}, {0, 0}, {0, 6}, {-12, 12}}};
constexpr PerType<Score> per_rank{{{1, 4}, {3, 0}, {0, 0}, {0, 2}, {-2, 3}, {-18, 2}}};
constexpr Score centre_pawn{14, 0};
constexpr Score minor_piece_at_home{-12, 0};
constexpr Score rook_on_seventh{16, 18};
constexpr Score rook_on_centre_file{8, 0};

constexpr PerType<Score> per_safe_move{{{}, {5, 5}, {5, 5}, {3, 4}, {1, 3}, {}}};
constexpr PerType<int> usual_safe_moves{0, 4, 6, 6, 12, 0};

/// By the ranks that the pawn has come from its side's edge.
constexpr std::array<Score, 8> passed_pawn{
    {{}, {0, 8}, {2, 12}, {8, 28}, {26, 54}, {56, 104}, {96, 164}, {}}};
constexpr int per_step_from_their_king = 3;
constexpr int per_step_from_own_king = -2;
constexpr Score doubled_pawn{-6, -11};
constexpr Score isolated_pawn{-9, -12};
constexpr Score guarded_pawn{8, 7};
constexpr Score piece_attacked_by_pawn{42, 30};
constexpr Score bishop_pair{26, 50};
constexpr Score rook_on_free_file{12, 5};  ///< Once without own pawns, and again without any.

constexpr Score per_shield_pawn{13, 0};
constexpr Score bare_file_by_king{-17, 0};
constexpr PerType<int> danger_per_attack{0, 3, 2, 3, 4, 0};
constexpr int danger_divisor = 4;
constexpr int worst_danger = 450;

constexpr Score placement(PieceType type, Square square) {
  const bool centre_file = file_of(square) == 3 || file_of(square) == 4;
  const int rank = rank_of(square);
  Score score;
  score.add(per_step_to_centre[type], centrality(square) - 3);
  score.add(per_rank[type], rank);
  if (type == pawn && centre_file && (rank == 3 || rank == 4)) score.add(centre_pawn);
  if ((type == knight || type == bishop) && rank == 0) score.add(minor_piece_at_home);
  if (type == rook && rank == 6) score.add(rook_on_seventh);
  if (type == rook && centre_file) score.add(rook_on_centre_file);
  return score;
}

/// As White sees the board.
constexpr auto piece_squares = [] {
  PerType<PerSquare<Score>> tables;
  for (const PieceType type : {pawn, knight, bishop, rook, queen, king}) {
    for (const Square square : Squares(all_squares)) tables[type][square] = placement(type, square);
  }
  return tables;
}();

Bitboard neighbour_files(Square square) {
  const Bitboard file = file_squares(file_of(square));
  return (file << 1 & ~file_squares(0)) | (file >> 1 & ~file_squares(7));
}

Score pawn_terms(const Board& board, Color us, Square square) {
  const Color them = opponent(us);
  const Bitboard own = board.pawns & board.sides[us];
  const Bitboard file = file_squares(file_of(square));
  const Bitboard neighbours = neighbour_files(square);
  const Bitboard ahead = us == white ? all_squares << (8 * rank_of(square) + 8)
                                     : all_squares >> (64 - 8 * rank_of(square));
  Score score;
  if (several(own & file)) score.add(doubled_pawn);
  if ((own & neighbours) == 0) score.add(isolated_pawn);
  if ((own & geometry.pawn[them][square]) != 0) score.add(guarded_pawn);
  if ((board.pawns & board.sides[them] & (file | neighbours) & ahead) == 0) {
    const int rank = relative_rank(us, rank_of(square));
    const Square next = square + forward(us);
    score.add(passed_pawn[rank]);
    score.end += (rank - 1) * (per_step_from_their_king * steps(board.king_square(them), next) +
                               per_step_from_own_king * steps(board.king_square(us), next));
  }
  return score;
}

Score shelter(const Board& board, Color us) {
  const Square square = board.king_square(us);
  const Bitboard own_pawns = board.pawns & board.sides[us];
  Score score;
  score.add(per_shield_pawn,
            count(own_pawns & shift(geometry.king[square] | bit(square), forward(us))));
  const Bitboard files = neighbour_files(square) | file_squares(file_of(square));
  for (const Square foot : Squares(files & rank_squares(0))) {
    if ((own_pawns & file_squares(file_of(foot))) == 0) score.add(bare_file_by_king);
  }
  return score;
}

/// Mobility, and the attack on the other king, which grows with the square of its weight.
Score activity(const Board& board, Color us, bool king_safety) {
  const Color them = opponent(us);
  const Bitboard own_pawns = board.pawns & board.sides[us];
  const Bitboard safe = ~board.sides[us] & ~pawn_attacks(them, board.pawns & board.sides[them]);
  const Bitboard ring = geometry.king[board.king_square(them)];
  const Bitboard near_their_king = ring | shift(ring, forward(them));
  Score score;
  int danger = 0;
  int attackers = 0;
  for (const Square square : Squares(board.sides[us] & ~board.pawns & ~board.kings)) {
    const PieceType type = board.type_at(square);
    const Bitboard attacked = attacks({us, type}, square, board.occupied());
    score.add(per_safe_move[type], count(attacked & safe) - usual_safe_moves[type]);
    if ((attacked & near_their_king) != 0) {
      danger += danger_per_attack[type] * count(attacked & near_their_king);
      ++attackers;
    }
    if (type != rook) continue;
    const Bitboard file = file_squares(file_of(square));
    if ((own_pawns & file) == 0) score.add(rook_on_free_file, (board.pawns & file) == 0 ? 2 : 1);
  }
  if (king_safety && attackers > 1) {
    score.middle += std::min(danger * danger / danger_divisor, worst_danger);
  }
  score.add(piece_attacked_by_pawn,
            count(pawn_attacks(us, own_pawns) & board.sides[them] & ~board.pawns));
  return score;
}

Score side_terms(const Board& board, Color us, const Switches& switches) {
  Score score = activity(board, us, switches.king_safety);
  if (switches.king_safety) score.add(shelter(board, us));
  for (const Square square : Squares(board.sides[us])) {
    const PieceType type = board.type_at(square);
    score.add(material[type]);
    if (switches.piece_squares) score.add(piece_squares[type][us == white ? square : square ^ 56]);
    if (type == pawn) score.add(pawn_terms(board, us, square));
  }
  if (several(board.pieces(us, bishop))) score.add(bishop_pair);
  return score;
}

}  // namespace

int classical_score(const Position& position, const Switches& switches) {
  const Board& board = position.board();
  Score score = side_terms(board, position.turn(), switches);
  score.add(side_terms(board, opponent(position.turn()), switches), -1);

  int phase = 0;
  for (const PieceType type : {knight, bishop, rook, queen}) {
    phase += phase_weights[type] * count(board.pieces(type));
  }
  phase = std::min(phase, full_phase);
  return (score.middle * phase + score.end * (full_phase - phase)) / full_phase + tempo;
}

}  // namespace sixfold::chess
