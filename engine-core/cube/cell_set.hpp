#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine-core/cube/geometry.hpp"

namespace sixfold::cube {

/// Calls `visit` with the index of each set bit, from the lowest.
template <class Word, class Visit>
[[gnu::always_inline]] constexpr void for_each_bit(Word bits, Visit&& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// A set of cells in 512 bits: a word for each level, with bit `x + 8y` for each square.
struct CellSet {
  std::array<std::uint64_t, edge> levels{};

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return ((levels[level_of(cell)] >> square_of(cell)) & 1) != 0;
  }
  constexpr void insert(Cell cell) {
    levels[level_of(cell)] |= std::uint64_t{1} << square_of(cell);
  }
  constexpr void flip(Cell cell) { levels[level_of(cell)] ^= std::uint64_t{1} << square_of(cell); }

  [[nodiscard]] constexpr bool empty() const {
    std::uint64_t any = 0;
    for (const auto level : levels) any |= level;
    return any == 0;
  }

  [[nodiscard]] constexpr int size() const {
    int count = 0;
    for (const auto level : levels) count += std::popcount(level);
    return count;
  }

  /// Calls `visit` with each cell, in index order.
  template <class Visit>
  [[gnu::always_inline]] constexpr void for_each(Visit&& visit) const {
    for (int z = 0; z < edge; ++z) {
      for (auto bits = levels[z]; bits != 0; bits &= bits - 1) {
        visit(z * level_size + std::countr_zero(bits));
      }
    }
  }

  friend constexpr CellSet operator~(CellSet set) {
    for (auto& level : set.levels) level = ~level;
    return set;
  }
  friend constexpr CellSet operator&(CellSet left, const CellSet& right) {
    for (int z = 0; z < edge; ++z) left.levels[z] &= right.levels[z];
    return left;
  }
  friend constexpr CellSet operator|(CellSet left, const CellSet& right) {
    for (int z = 0; z < edge; ++z) left.levels[z] |= right.levels[z];
    return left;
  }
  bool operator==(const CellSet&) const = default;
};

constexpr CellSet core_cells = [] {
  constexpr std::uint64_t patch = 0x0000'3C3C'3C3C'0000;
  return CellSet{{0, 0, patch, patch, patch, patch, 0, 0}};
}();

}  // namespace sixfold::cube
