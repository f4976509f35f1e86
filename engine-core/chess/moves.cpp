#include "engine-core/chess/moves.hpp"

#include "engine-core/chess/generator.hpp"
#include "engine-core/chess/pext_sliders.hpp"

namespace sixfold::chess {
namespace {

struct Lister {
  MoveList& moves;

  void piece_moves(PieceType /*type*/, Square from, Bitboard targets) {
    for (const Square to : Squares(targets)) moves.push_back({from, to});
  }
  void pawn_moves(int step, Bitboard targets) {
    for (const Square to : Squares(targets)) moves.push_back({to - step, to});
  }
  void promotions(int step, Bitboard targets) {
    for (const Square to : Squares(targets)) {
      for (const PieceType type : {queen, rook, bishop, knight}) {
        moves.push_back({to - step, to, Move::promotion, type});
      }
    }
  }
  void special(Move move) { moves.push_back(move); }
};

template <class Sliders>
[[gnu::always_inline]] inline MoveList list(const Position& position, const Sliders& sliders) {
  MoveList moves;
  Lister lister{moves};
  if (position.turn() == white) {
    generate<white>(position.board(), sliders, lister);
  } else {
    generate<black>(position.board(), sliders, lister);
  }
  return moves;
}

#ifdef SIXFOLD_BMI2
[[SIXFOLD_BMI2]] MoveList list_with_bmi2(const Position& position) {
  return list(position, PextSliders::instance());
}
#endif

}  // namespace

MoveList legal_moves(const Position& position, [[maybe_unused]] Instructions instructions) {
#ifdef SIXFOLD_BMI2
  static const bool has_bmi2 = PextSliders::suit_this_cpu();
  if (has_bmi2 && instructions == Instructions::fastest) return list_with_bmi2(position);
#endif
  return list(position, PortableSliders{});
}

}  // namespace sixfold::chess
