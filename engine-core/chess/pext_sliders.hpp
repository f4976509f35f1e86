#pragma once

#if defined(__x86_64__) && defined(__GNUC__)

#include <array>
#include <cstddef>

#include "engine-core/chess/attacks.hpp"

/// Marks a function that may run only where `PextSliders::suit_this_cpu()`. It is defined on x86-64
/// alone. A flag for a whole file would not do: the linker could pick that file's copy of a shared
/// inline function for every caller.
#define SIXFOLD_BMI2 gnu::target("popcnt,bmi,bmi2")

namespace sixfold::chess {

/// Attacks of sliding pieces from a table, indexed by the blockers that PEXT packs together.
class PextSliders {
 public:
  PextSliders(const PextSliders&) = delete;
  PextSliders& operator=(const PextSliders&) = delete;

  static bool suit_this_cpu();

  /// The one table, of 840 KB, filled on first use.
  static const PextSliders& instance();

  [[SIXFOLD_BMI2, nodiscard]] Bitboard diagonal(Square from, Bitboard occupied) const {
    return diagonal_.attacks[from][__builtin_ia32_pext_di(occupied, diagonal_.blockers[from])];
  }

  [[SIXFOLD_BMI2, nodiscard]] Bitboard straight(Square from, Bitboard occupied) const {
    return straight_.attacks[from][__builtin_ia32_pext_di(occupied, straight_.blockers[from])];
  }

 private:
  /// One entry for each set of blockers of a bishop, and of a rook, on each square.
  static constexpr std::size_t entry_count = 5'248 + 102'400;

  struct Index {
    PerSquare<Bitboard> blockers;
    PerSquare<const Bitboard*> attacks;
  };

  PextSliders();

  Index diagonal_;
  Index straight_;
  std::array<Bitboard, entry_count> entries_;
};

}  // namespace sixfold::chess

#endif
