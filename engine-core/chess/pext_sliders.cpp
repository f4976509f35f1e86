#include "engine-core/chess/pext_sliders.hpp"

#ifdef SIXFOLD_BMI2

#include <cassert>

namespace sixfold::chess {

bool PextSliders::suit_this_cpu() {
  __builtin_cpu_init();
  // AMD's CPUs before Zen 3 run PEXT in microcode, which is slower than doing without.
  const bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && !slow;
}

const PextSliders& PextSliders::instance() {
  static const PextSliders sliders;
  return sliders;
}

PextSliders::PextSliders() {
  Bitboard* next = entries_.data();
  const auto fill = [&next](Index& index, Bitboard (*slide)(Square, Bitboard)) {
    for (Square from = 0; from < square_count; ++from) {
      // A piece at the far end of a ray blocks nothing.
      const Bitboard edges = ((rank_squares(0) | rank_squares(7)) & ~rank_squares(rank_of(from))) |
                             ((file_squares(0) | file_squares(7)) & ~file_squares(file_of(from)));
      const Bitboard blockers = slide(from, 0) & ~edges;
      index.blockers[from] = blockers;
      index.attacks[from] = next;
      // This counts through the subsets in the order of their packed values.
      Bitboard subset = 0;
      do {
        *next++ = slide(from, subset);
        subset = (subset - blockers) & blockers;
      } while (subset != 0);
    }
  };
  fill(diagonal_, PortableSliders::diagonal);
  fill(straight_, PortableSliders::straight);
  assert(next == entries_.data() + entries_.size());
}

}  // namespace sixfold::chess

#endif
