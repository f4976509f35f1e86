#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine-core/rubik/pieces.hpp"

// Moves and symmetries as permutations of 24 slots, all derived from the stickers' geometry.
namespace sixfold::rubik::small {

/// What each slot holds. As a move or a symmetry: the slot that each slot is filled from.
using Orbit = std::array<std::uint8_t, orbit_size>;

inline Orbit then(const Orbit& first, const Orbit& second) {
  Orbit result;
  for (int slot = 0; slot < orbit_size; ++slot) result[slot] = first[second[slot]];
  return result;
}

Orbit inverted(const Orbit& orbit);

/// Bit `n` tells whether `test` holds for what slot `first + n * stride` holds.
template <class Test>
int mask_of(const Orbit& orbit, int first, int count, int stride, Test test) {
  int mask = 0;
  for (int bit = 0; bit < count; ++bit) mask |= (test(orbit[first + bit * stride]) ? 1 : 0) << bit;
  return mask;
}

/// Of a permutation whose pieces each take `sides` neighbouring slots.
bool is_odd_order(const Orbit& orbit, int sides);

/// Numbers the order of pieces 0 to 7 in the first eight places, from 0 to 8! - 1.
int rank_of_eight(const Orbit& orbit, int sides);
inline constexpr int orders_of_eight = 40'320;

/// Gives each digit of a permutation of up to 12 values as its rank among those not yet seen.
class Ranker {
 public:
  int next(int value) {
    const int rank = static_cast<int>(ranks_ >> 4 * value & 15);
    ranks_ -= std::uint64_t{0x1111'1111'1110} << 4 * value;
    return rank;
  }

 private:
  std::uint64_t ranks_ = 0xBA98'7654'3210;  ///< Four bits for each value.
};

/// The slots of one kind of piece on a cube of one size.
class Layout {
 public:
  /// Slot `3 * corner + side`.
  static Layout corners(int size);
  /// Slot `2 * edge + side`: the edge stickers of a 3x3, or the wings of a 4x4.
  static Layout edges(int size);
  /// Of a 4x4: four slots to a face, in the order U D R L F B.
  static Layout centres();

  [[nodiscard]] int sticker(int slot) const { return stickers_[slot].front(); }
  [[nodiscard]] Orbit of(Move move) const;
  /// The reflection that exchanges R and L.
  [[nodiscard]] Orbit mirror() const;
  /// The 16 rotations and reflections that keep `axis`, the identity first. A number means the same
  /// symmetry in every layout.
  [[nodiscard]] std::vector<Orbit> symmetries(Axis axis) const;

 private:
  explicit Layout(int size) : size_(size) {}
  [[nodiscard]] Orbit follow(const std::function<int(int)>& image) const;

  int size_;
  std::array<std::vector<int>, orbit_size> stickers_;
};

/// The cube after `times` thirds of a turn that take x to y, y to z and z to x. The colours are
/// renamed to match, so a solved cube stays as it is.
Cube cycled(Cube cube, int times);
/// The moves that do to a cube what `moves` do to `cycled(cube, times)`.
Moves uncycled(Moves moves, int times);

}  // namespace sixfold::rubik::small
