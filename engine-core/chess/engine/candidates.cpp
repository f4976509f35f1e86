#include "engine-core/chess/engine/candidates.hpp"

#include <algorithm>
#include <span>

#include "engine-core/chess/generator.hpp"
#include "engine-core/chess/pext_sliders.hpp"

namespace sixfold::chess {
namespace {

template <MoveKinds kinds>
struct Sorter {
  static constexpr bool only_king_captures = kinds == MoveKinds::noisy;

  Bitboard enemy;
  Candidate* noisy_end;
  Candidate* quiet_begin;

  [[gnu::always_inline]] void noisy(PieceType piece, Move move) {
    if (kinds == MoveKinds::noisy) *noisy_end++ = {move, piece, true, 0};
  }
  [[gnu::always_inline]] void quiet(PieceType piece, Move move) {
    if (kinds == MoveKinds::quiet) *--quiet_begin = {move, piece, false, 0};
  }

  [[gnu::always_inline]] void piece_moves(PieceType type, Square from, Bitboard targets) {
    for (const Square to : Squares(targets & enemy)) noisy(type, {from, to});
    if (kinds == MoveKinds::noisy) return;
    for (const Square to : Squares(targets & ~enemy)) quiet(type, {from, to});
  }
  [[gnu::always_inline]] void pawn_moves(int step, Bitboard targets) {
    if (step % 8 != 0) {
      for (const Square to : Squares(targets)) noisy(pawn, {to - step, to});
    } else if (kinds == MoveKinds::quiet) {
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
  if (kinds == MoveKinds::noisy) list.noisy_end = sorter.noisy_end - begin;
  if (kinds == MoveKinds::quiet) list.quiet_begin = sorter.quiet_begin - begin;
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

/// Whether a piece can make a normal move, if its king is left out of account.
bool can_reach(const Board& board, Piece piece, Square from, Square to) {
  if (piece.type == knight) return contains(geometry.knight[from], to);
  if (piece.type == king) return contains(geometry.king[from], to);
  if (piece.type == pawn) {
    const int ahead = forward(piece.color);
    const Bitboard stepped = shift(bit(from), ahead) & ~board.occupied();
    const Bitboard third_rank = rank_squares(relative_rank(piece.color, 2));
    const Bitboard targets = stepped | (shift(stepped & third_rank, ahead) & ~board.occupied()) |
                             (geometry.pawn[piece.color][from] & board.occupied());
    return contains(targets & ~home_rank(opponent(piece.color)), to);
  }
  const Bitboard lines = (piece.type != rook ? geometry.diagonal[from] : 0) |
                         (piece.type != bishop ? geometry.straight[from] : 0);
  return contains(lines, to) && (geometry.between[from][to] & board.occupied()) == 0;
}

std::optional<Candidate> find_listed(const Position& position, Move move) {
  Candidates list;
  list_candidates(position, MoveKinds::noisy, list);
  list_candidates(position, MoveKinds::quiet, list);
  const std::span<const Candidate> moves(list.moves);
  for (const auto part : {moves.first(list.noisy_end), moves.subspan(list.quiet_begin)}) {
    const auto found = std::ranges::find(part, move, &Candidate::move);
    if (found != part.end()) return *found;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Candidate> candidate_for(const Position& position, Move move) {
  const Square from = move.from();
  const Square to = move.to();
  if (move != Move(from, to)) return find_listed(position, move);
  const Board& board = position.board();
  const Color us = position.turn();
  if (!contains(board.sides[us], from) || contains(board.sides[us], to)) return std::nullopt;
  const PieceType type = board.type_at(from);
  if (!can_reach(board, {us, type}, from, to)) return std::nullopt;
  const Bitboard checkers = board.attackers(opponent(us), type == king ? to : board.king_square(us),
                                            (board.occupied() ^ bit(from)) | bit(to));
  if ((checkers & ~bit(to)) != 0) return std::nullopt;
  return Candidate{move, type, contains(board.occupied(), to), 0};
}

void list_candidates(const Position& position, MoveKinds kinds, Candidates& list) {
  if (kinds == MoveKinds::quiet) {
    fill<MoveKinds::quiet>(position, list);
  } else {
    fill<MoveKinds::noisy>(position, list);
  }
}

}  // namespace sixfold::chess
