#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// An upper bound on what one piece can do in the rest of a game.
struct Reach {
  Piece piece;
  Bitboard start = 0;    ///< Its square now.
  Bitboard squares = 0;  ///< Where it might ever stand, `start` included.
  Bitboard attacks = 0;  ///< What it might ever attack.
  bool capturable = false;

  /// Whether it stays on its square for good.
  [[nodiscard]] bool fixed() const { return squares == start && !capturable; }

  bool operator==(const Reach&) const = default;
};

/// The reach of every piece, which is small where pawns are locked.
///
/// It starts from the guess that nothing ever moves, and adds whatever that guess allows, until
/// nothing is left to add. No legal move can then be the first to leave the bounds.
class Reaches {
 public:
  /// Empty if a pawn might promote, or a move might be en passant now or castling in Chess960.
  static std::optional<Reaches> of(const Position& position);

  [[nodiscard]] std::span<const Reach> of(Color color) const {
    return std::span(pieces_[color]).first(counts_[color]);
  }

 private:
  /// What one side's reaches add up to.
  struct Totals {
    Bitboard fixed = 0;
    Bitboard guarded = 0;   ///< Attacked for good, so closed to the other king.
    Bitboard victims = 0;   ///< Where a piece other than the king might stand.
    Bitboard captures = 0;  ///< Where the side might capture.
  };

  explicit Reaches(const Board& board);

  void add_up(Color color);
  [[nodiscard]] Reach widened(Reach reach) const;
  [[nodiscard]] Bitboard pawn_barrier(const Reach& mover) const;

  std::array<std::array<Reach, 16>, 2> pieces_{};
  std::array<std::size_t, 2> counts_{};
  std::array<Totals, 2> totals_{};
  Bitboard kings_;
};

}  // namespace sixfold::chess
