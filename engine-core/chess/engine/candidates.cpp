#include "engine-core/chess/engine/candidates.hpp"

#include "engine-core/chess/generator.hpp"
#include "engine-core/chess/pext_sliders.hpp"

namespace sixfold::chess {
namespace {

template <MoveKinds kinds>
struct Sorter {
  Bitboard enemy;
  Candidate* noisy_end;
  Candidate* quiet_begin;

  [[gnu::always_inline]] void noisy(PieceType piece, Move move) {
    *noisy_end++ = {move, piece, true, 0};
  }
  [[gnu::always_inline]] void quiet(PieceType piece, Move move) {
    if (kinds == MoveKinds::all) *--quiet_begin = {move, piece, false, 0};
  }

  [[gnu::always_inline]] void piece_moves(PieceType type, Square from, Bitboard targets) {
    for (const Square to : Squares(targets & enemy)) noisy(type, {from, to});
    if (kinds == MoveKinds::noisy) return;
    for (const Square to : Squares(targets & ~enemy)) quiet(type, {from, to});
  }
  [[gnu::always_inline]] void pawn_moves(int step, Bitboard targets) {
    if (step % 8 != 0) {
      for (const Square to : Squares(targets)) noisy(pawn, {to - step, to});
    } else if (kinds == MoveKinds::all) {
      for (const Square to : Squares(targets)) quiet(pawn, {to - step, to});
    }
  }
  [[gnu::always_inline]] void promotions(int step, Bitboard targets) {
    for (const Square to : Squares(targets)) {
      noisy(pawn, {to - step, to, Move::promotion, queen});
      for (const PieceType type : {bishop, rook, knight}) {
        quiet(pawn, {to - step, to, Move::promotion, type});
      }
    }
  }
  [[gnu::always_inline]] void special(Move move) {
    if (move.kind() == Move::castling) {
      quiet(king, move);
    } else {
      noisy(pawn, move);
    }
  }
};

template <MoveKinds kinds, class Sliders>
[[gnu::always_inline]] inline void fill(const Position& position, const Sliders& sliders,
                                        Candidates& list) {
  Candidate* const begin = list.moves.data();
  Sorter<kinds> sorter{position.board().sides[opponent(position.turn())], begin,
                       begin + list.moves.size()};
  if (position.turn() == white) {
    generate<white>(position.board(), sliders, sorter);
  } else {
    generate<black>(position.board(), sliders, sorter);
  }
  list.noisy_end = sorter.noisy_end - begin;
  list.quiet_begin = sorter.quiet_begin - begin;
}

#ifdef SIXFOLD_BMI2
template <MoveKinds kinds>
[[SIXFOLD_BMI2]] void fill_with_bmi2(const Position& position, Candidates& list) {
  fill<kinds>(position, PextSliders::instance(), list);
}
#endif

template <MoveKinds kinds>
void fill(const Position& position, Candidates& list) {
#ifdef SIXFOLD_BMI2
  static const bool has_bmi2 = PextSliders::suit_this_cpu();
  if (has_bmi2) return fill_with_bmi2<kinds>(position, list);
#endif
  fill<kinds>(position, PortableSliders{}, list);
}

}  // namespace

void list_candidates(const Position& position, MoveKinds kinds, Candidates& list) {
  if (kinds == MoveKinds::all) {
    fill<MoveKinds::all>(position, list);
  } else {
    fill<MoveKinds::noisy>(position, list);
  }
}

}  // namespace sixfold::chess
