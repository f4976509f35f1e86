#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine-core/rubik/pieces.hpp"

// The commutators that move a few pieces of one family of orbits and nothing else. They are worked
// out on a 7x7, the model, whose layers stand for those of the family on any cube.
namespace sixfold::rubik::big {

inline constexpr int model_size = 7;
inline constexpr int max_slots = 2 * orbit_size;

enum class Kind : std::uint8_t {
  oblique,   ///< The centres (1, 2) and their mirror images (2, 1), which share their slices.
  diagonal,  ///< The centres (1, 1).
  cross,     ///< The centres (1, 3), on the middle lines of an odd cube.
  wing,      ///< The wings at depth 1.
};

/// Something for each slot of a family.
using Slots = std::array<std::uint8_t, max_slots>;

struct Hop {
  std::uint8_t from;
  std::uint8_t to;
};

/// What a commutator does. The entries that it has no need of stay in one slot.
using Hops = std::array<Hop, 6>;

/// A conjugate: putting `setup` before one move, the anchor, and undoing it afterwards.
struct Wrap {
  Moves setup;
  Hops before;  ///< The same change, as made just before the plain anchor.
  Hops after;   ///< And as made just after it.
};

struct Cycle {
  Moves moves;
  Hops hops;
};

/// Numbers the turns of one layer of the model.
constexpr int turn_number(Axis axis, int layer, int quarters) {
  return (std::to_underlying(axis) * model_size + layer) * 3 + quarters - 1;
}

struct Catalogue {
  static constexpr int turn_count = 3 * model_size * 3;

  int slot_count;
  std::vector<int> layers;                          ///< Those that move the family's pieces.
  std::array<Slots, turn_count> turns;              ///< Where each turn takes each slot.
  std::array<std::vector<Wrap>, turn_count> wraps;  ///< By anchor, the shortest first.
  std::vector<Cycle> cycles;                        ///< Every 3-cycle within an orbit.
};

/// Built on first use.
const Catalogue& catalogue_of(Kind kind);

}  // namespace sixfold::rubik::big
