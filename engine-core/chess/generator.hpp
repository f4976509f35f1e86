#pragma once

#include "engine-core/chess/board.hpp"

namespace sixfold::chess {

/// The one generator of legal moves. It finds checks and pins first, so it never tries a move.
///
/// It hands the moves over in sets, which a sink may count, list or follow:
///
///     sink.piece_moves(type, from, targets)
///     sink.pawn_moves(step, targets)          each target is `step` from its pawn
///     sink.promotions(step, targets)          each target stands for four moves
///     sink.special(move)                      castling or en passant
///
/// A sink with `only_king_captures` may be spared the king's other moves, which are the dearest.
/// Everything is inlined into the caller, whose instruction set it so takes on.
template <Color us, class Sliders, class Sink>
class Generator {
 public:
  [[gnu::always_inline]] Generator(const Board& board, const Sliders& sliders, Sink& sink)
      : board_(board), sliders_(sliders), sink_(sink) {}

  [[gnu::always_inline]] void run() {
    const Limits limits = checks_and_pins();
    // Most positions have neither a check nor a pin, and the masks fold away in this copy.
    if ((limits.checkers | limits.diagonal_pins | limits.straight_pins) == 0) [[likely]] {
      all_moves(Limits{}, ~own_);
    } else if (limits.checkers == 0) {
      all_moves(limits, ~own_);
    } else {
      const Bitboard parries = limits.checkers | geometry.between[king_][first(limits.checkers)];
      all_moves(limits, several(limits.checkers) ? 0 : parries);
    }
  }

 private:
  static constexpr Color them = opponent(us);
  static constexpr int ahead = forward(us);

  struct Limits {
    Bitboard checkers = 0;
    /// The squares from the king to each piece that pins along such a line. No slide leads from
    /// one of these rays to another of the same kind, so one set serves all the pinned pieces.
    Bitboard diagonal_pins = 0;
    Bitboard straight_pins = 0;
  };

  [[gnu::always_inline, nodiscard]] Limits checks_and_pins() const {
    Limits limits;
    limits.checkers = enemy_ & ((geometry.pawn[us][king_] & board_.pawns) |
                                (geometry.knight[king_] & board_.knights));
    aim_at_king(geometry.diagonal[king_] & board_.diagonal, limits.checkers, limits.diagonal_pins);
    aim_at_king(geometry.straight[king_] & board_.straight, limits.checkers, limits.straight_pins);
    return limits;
  }

  [[gnu::always_inline]] void aim_at_king(Bitboard in_line, Bitboard& checkers,
                                          Bitboard& pins) const {
    for (const Square from : Squares(in_line & enemy_)) {
      const Bitboard ray = geometry.between[king_][from];
      const Bitboard blockers = ray & occupied_;
      if (several(blockers)) continue;
      if (blockers == 0) {
        checkers |= bit(from);
      } else if ((blockers & own_) != 0) {
        pins |= ray | bit(from);
      }
    }
  }

  /// What the enemy attacks, exactly so wherever the king could step or castle. The king does not
  /// shield what lies behind it.
  [[gnu::always_inline, nodiscard]] Bitboard danger() const {
    const Menace& menace = geometry.menace[king_];
    const Bitboard blockers = occupied_ ^ bit(king_);
    Bitboard attacked =
        pawn_attacks(them, enemy_ & board_.pawns) | geometry.king[board_.king_square(them)];
    for (const Square from : Squares(enemy_ & board_.knights & menace.knight)) {
      attacked |= geometry.knight[from];
    }
    for (const Square from : Squares(enemy_ & board_.diagonal & menace.diagonal)) {
      attacked |= sliders_.diagonal(from, blockers);
    }
    for (const Square from : Squares(enemy_ & board_.straight & menace.straight)) {
      attacked |= sliders_.straight(from, blockers);
    }
    return attacked;
  }

  [[gnu::always_inline]] void king_moves(const Limits& limits) {
    const Bitboard steps = geometry.king[king_] & ~own_;
    if constexpr (requires { requires Sink::only_king_captures; }) {
      if ((steps & enemy_) == 0) return;
    }
    // In Chess960 a rook can be pinned along the home rank, and castling would bare the king.
    Bitboard rooks = limits.checkers == 0 ? board_.castling_rooks(us) & ~limits.straight_pins : 0;
    if (rooks != 0) rooks &= sliders_.straight(king_, occupied_);
    if ((steps | rooks) == 0) return;

    const Bitboard attacked = danger();
    sink_.piece_moves(king, king_, steps & ~attacked);
    for (const Square partner : Squares(rooks)) {
      if (((castling_room(us, king_, partner) & occupied_) |
           (castling_walk(us, king_, partner) & attacked)) == 0) {
        sink_.special(Move(king_, partner, Move::castling));
      }
    }
  }

  /// `allowed` is where a piece other than the king may land.
  [[gnu::always_inline]] void all_moves(const Limits& limits, Bitboard allowed) {
    pawn_moves(limits, allowed);
    const Bitboard free = own_ & ~(limits.diagonal_pins | limits.straight_pins);
    for (const Square from : Squares(free & board_.knights)) {
      sink_.piece_moves(knight, from, geometry.knight[from] & allowed);
    }
    slides(free & board_.diagonal, free & board_.straight, allowed, allowed);
    slides(own_ & limits.diagonal_pins & board_.diagonal,
           own_ & limits.straight_pins & board_.straight, allowed & limits.diagonal_pins,
           allowed & limits.straight_pins);
    if (board_.en_passant() != 0) [[unlikely]]
      en_passant(limits);
    king_moves(limits);
  }

  /// A queen is handed over twice, once for each way that it moves.
  [[gnu::always_inline]] void slides(Bitboard diagonal, Bitboard straight,
                                     Bitboard diagonal_targets, Bitboard straight_targets) {
    for (const Square from : Squares(diagonal)) {
      sink_.piece_moves(contains(board_.straight, from) ? queen : bishop, from,
                        sliders_.diagonal(from, occupied_) & diagonal_targets);
    }
    for (const Square from : Squares(straight)) {
      sink_.piece_moves(contains(board_.diagonal, from) ? queen : rook, from,
                        sliders_.straight(from, occupied_) & straight_targets);
    }
  }

  [[gnu::always_inline]] void pawn_moves(const Limits& limits, Bitboard allowed) {
    const Bitboard pawns = own_ & board_.pawns;
    const Bitboard free = pawns & ~(limits.diagonal_pins | limits.straight_pins);
    const Bitboard on_diagonal = pawns & limits.diagonal_pins;
    const Bitboard on_straight = pawns & limits.straight_pins;

    const Bitboard stepped =
        (shift(free, ahead) | (shift(on_straight, ahead) & limits.straight_pins)) & ~occupied_;
    const Bitboard third_rank = rank_squares(relative_rank(us, 2));
    sink_.pawn_moves(2 * ahead, shift(stepped & third_rank, ahead) & ~occupied_ & allowed);

    Bitboard push = stepped & allowed;
    Bitboard west =
        enemy_ & allowed &
        (west_attacks(us, free) | (west_attacks(us, on_diagonal) & limits.diagonal_pins));
    Bitboard east =
        enemy_ & allowed &
        (east_attacks(us, free) | (east_attacks(us, on_diagonal) & limits.diagonal_pins));
    if ((pawns & rank_squares(relative_rank(us, 6))) != 0) [[unlikely]] {
      constexpr Bitboard last_rank = home_rank(them);
      sink_.promotions(ahead, push & last_rank);
      sink_.promotions(ahead - 1, west & last_rank);
      sink_.promotions(ahead + 1, east & last_rank);
      push &= ~last_rank;
      west &= ~last_rank;
      east &= ~last_rank;
    }
    sink_.pawn_moves(ahead, push);
    sink_.pawn_moves(ahead - 1, west);
    sink_.pawn_moves(ahead + 1, east);
  }

  /// Two pawns leave their squares at once, which no pin describes, so this looks from the king.
  [[gnu::always_inline]] void en_passant(const Limits& limits) {
    const Square to = first(board_.en_passant());
    for (const Square from : Squares(geometry.pawn[them][to] & own_ & board_.pawns)) {
      const Bitboard victim = shift(bit(to), -ahead);
      const Bitboard blockers = occupied_ ^ bit(from) ^ bit(to) ^ victim;
      const Bitboard checkers = (limits.checkers & (board_.pawns | board_.knights) & ~victim) |
                                (sliders_.diagonal(king_, blockers) & board_.diagonal) |
                                (sliders_.straight(king_, blockers) & board_.straight);
      if ((checkers & enemy_) == 0) sink_.special(Move(from, to, Move::en_passant));
    }
  }

  const Board& board_;
  const Sliders& sliders_;
  Sink& sink_;
  const Bitboard own_ = board_.sides[us];
  const Bitboard enemy_ = board_.sides[them];
  const Bitboard occupied_ = own_ | enemy_;
  const Square king_ = board_.king_square(us);
};

template <Color us, class Sliders, class Sink>
[[gnu::always_inline]] inline void generate(const Board& board, const Sliders& sliders,
                                            Sink& sink) {
  Generator<us, Sliders, Sink>(board, sliders, sink).run();
}

}  // namespace sixfold::chess
