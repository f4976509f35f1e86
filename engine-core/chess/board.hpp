#pragma once

#include <array>
#include <optional>

#include "engine-core/chess/attacks.hpp"

namespace sixfold::chess {

/// All that decides which moves are legal, except whose turn it is. It fills one cache line, so a
/// move is made on a copy and never taken back.
struct Board {
  std::array<Bitboard, 2> sides{};  ///< By `Color`.
  Bitboard pawns = 0;
  Bitboard knights = 0;
  Bitboard diagonal = 0;  ///< Bishops and queens.
  Bitboard straight = 0;  ///< Rooks and queens.
  Bitboard kings = 0;
  Bitboard rights = 0;  ///< The rooks that may still castle, and the en passant square.

  bool operator==(const Board&) const = default;

  [[nodiscard]] Bitboard occupied() const { return sides[white] | sides[black]; }
  [[nodiscard]] Square king_square(Color color) const { return first(kings & sides[color]); }
  [[nodiscard]] Bitboard castling_rooks(Color color) const { return rights & home_rank(color); }

  /// The square that a pawn has just passed over if an enemy pawn attacks it, or nothing.
  [[nodiscard]] Bitboard en_passant() const {
    return rights & ~(home_rank(white) | home_rank(black));
  }

  [[nodiscard]] Bitboard pieces(PieceType type) const {
    return std::array{pawns,
                      knights,
                      diagonal & ~straight,
                      straight & ~diagonal,
                      diagonal & straight,
                      kings}[type];
  }
  [[nodiscard]] Bitboard pieces(Color color, PieceType type) const {
    return sides[color] & pieces(type);
  }

  /// The type of the piece on an occupied square.
  [[nodiscard]] PieceType type_at(Square square) const {
    // Without a branch, which would seldom be predicted: each set takes its part off a king.
    const auto in = [square](Bitboard set) { return static_cast<unsigned>(set >> square & 1); };
    return static_cast<PieceType>(king -
                                  5 * in(pawns)-4 * in(knights)-3 * in(diagonal)-2 * in(straight) +
                                  4 * in(diagonal & straight));
  }

  [[nodiscard]] std::optional<Piece> piece_at(Square square) const {
    if (!contains(occupied(), square)) return std::nullopt;
    return Piece{contains(sides[white], square) ? white : black, type_at(square)};
  }

  /// The pieces of one side that attack a square, when only `blockers` stop sliding pieces.
  [[nodiscard]] Bitboard attackers(Color color, Square square, Bitboard blockers) const {
    return sides[color] & ((geometry.pawn[opponent(color)][square] & pawns) |
                           (geometry.knight[square] & knights) | (geometry.king[square] & kings) |
                           (PortableSliders::diagonal(square, blockers) & diagonal) |
                           (PortableSliders::straight(square, blockers) & straight));
  }

  /// The pieces that give check to the king of `color`.
  [[nodiscard]] Bitboard checkers(Color color) const {
    return attackers(opponent(color), king_square(color), occupied());
  }

  /// Puts the piece on each empty square of the set, and lifts it from each other one.
  [[gnu::always_inline]] void toggle(Piece piece, Bitboard squares) {
    sides[piece.color] ^= squares;
    if (piece.type == pawn) pawns ^= squares;
    if (piece.type == knight) knights ^= squares;
    if (piece.type == bishop || piece.type == queen) diagonal ^= squares;
    if (piece.type == rook || piece.type == queen) straight ^= squares;
    if (piece.type == king) kings ^= squares;
  }

  /// Makes a legal move of `piece`.
  void play(Piece piece, Move move) {
    const Bitboard to = bit(move.to());
    if (move.kind() == Move::castling) {
      castle(piece.color, move.from(), move.to());
      return;
    }
    capture(piece.color, move.kind() == Move::en_passant ? shift(to, -forward(piece.color)) : to);
    step(piece, bit(move.from()), to);
    if (move.kind() == Move::promotion) {
      toggle(piece, to);
      toggle({piece.color, move.promoted()}, to);
    }
  }

  /// The first half of a move by `us`: removes what the other side has on the square.
  [[gnu::always_inline]] void capture(Color us, Bitboard square) {
    sides[opponent(us)] &= ~square;
    pawns &= ~square;
    knights &= ~square;
    diagonal &= ~square;
    straight &= ~square;
    rights &= ~square;
  }

  /// The second half of a move: takes a piece to an empty square.
  [[gnu::always_inline]] void step(Piece piece, Bitboard from, Bitboard to) {
    const Color us = piece.color;
    toggle(piece, from | to);
    rights &= home_rank(opponent(us)) | (piece.type == king ? 0 : home_rank(us) & ~from);
    if (piece.type == pawn) {
      const Bitboard passed = shift(from, forward(us)) & shift(to, -forward(us));
      rights |= passed & pawn_attacks(opponent(us), pawns & sides[opponent(us)]);
    }
  }

  void castle(Color us, Square king_from, Square rook_from) {
    toggle({us, king}, bit(king_from) ^ bit(castled_king(king_from, rook_from)));
    toggle({us, rook}, bit(rook_from) ^ bit(castled_rook(king_from, rook_from)));
    rights &= home_rank(opponent(us));
  }
};

}  // namespace sixfold::chess
