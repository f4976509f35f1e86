#pragma once

#include <bit>
#include <cstdint>

#include "engine-core/chess/types.hpp"

namespace sixfold::chess {

/// A set of squares: bit N stands for square N.
using Bitboard = std::uint64_t;

constexpr Bitboard all_squares = ~Bitboard{0};
constexpr Bitboard dark_squares = 0xAA55'AA55'AA55'AA55;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard file_squares(int file) { return Bitboard{0x0101'0101'0101'0101} << file; }
constexpr Bitboard rank_squares(int rank) { return Bitboard{0xFF} << (8 * rank); }
constexpr Bitboard home_rank(Color color) { return rank_squares(relative_rank(color, 0)); }

constexpr bool contains(Bitboard set, Square square) { return (set >> square & 1) != 0; }
constexpr int count(Bitboard set) { return std::popcount(set); }
constexpr bool several(Bitboard set) { return (set & (set - 1)) != 0; }

/// The lowest and the highest square of a set that is not empty.
constexpr Square first(Bitboard set) { return static_cast<Square>(std::countr_zero(set)); }
constexpr Square last(Bitboard set) { return static_cast<Square>(63 - std::countl_zero(set)); }

/// The squares of a set in rising order, for a range-based loop.
class Squares {
 public:
  struct End {};

  constexpr explicit Squares(Bitboard set) : rest_(set) {}

  [[nodiscard]] constexpr Squares begin() const { return *this; }
  [[nodiscard]] static constexpr End end() { return {}; }
  constexpr Square operator*() const { return first(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(End /*end*/) const { return rest_ == 0; }

 private:
  Bitboard rest_;
};

/// What a pawn's step straight ahead adds to its square.
constexpr int forward(Color color) { return color == white ? 8 : -8; }

constexpr Bitboard shift(Bitboard set, int step) { return step > 0 ? set << step : set >> -step; }

/// The squares that pawns attack towards the a-file, towards the h-file, and either way.
constexpr Bitboard west_attacks(Color color, Bitboard pawns) {
  return shift(pawns & ~file_squares(0), forward(color) - 1);
}
constexpr Bitboard east_attacks(Color color, Bitboard pawns) {
  return shift(pawns & ~file_squares(7), forward(color) + 1);
}
constexpr Bitboard pawn_attacks(Color color, Bitboard pawns) {
  return west_attacks(color, pawns) | east_attacks(color, pawns);
}

}  // namespace sixfold::chess
