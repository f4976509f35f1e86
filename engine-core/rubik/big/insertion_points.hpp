#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/rubik/big/catalogue.hpp"

namespace sixfold::rubik::big {

/// The pieces that one catalogue's commutators move when its layers stand for these.
struct Family {
  Kind kind;
  std::array<int, model_size> layers;  ///< The cube's layer for each of the model's.
  Slots shown;                         ///< What each slot holds at the end of the sequence.
  Slots wanted;
};

int misplaced(const Family& family);

/// The layers of a family at these depths. A kind with one depth ignores `inner`.
constexpr std::array<int, model_size> family_layers(int size, int outer, int inner = 0) {
  return {0, outer, inner, size / 2, size - 1 - inner, size - 1 - outer, size - 1};
}

/// What inserting a commutator does, as seen at the end of the sequence.
struct Effect {
  std::array<std::uint16_t, 6> hops;  ///< Each is `from * max_slots + to`.
  std::int16_t cost;                  ///< The moves that it adds, less those that it cancels.
};

Effect effect_of(const Hops& hops, const Slots& to_end, int cost);

/// Where a commutator goes.
struct Site {
  const Wrap* wrap;
  Move anchor;    ///< On the model.
  bool after;     ///< Whether it follows the anchor's run or goes before it.
  int point;      ///< The number of moves before it.
  int first_run;  ///< Its cost holds if nothing else changes these runs of moves about one axis.
  int last_run;
};

/// The commutators that can wrap a move of a sequence, in the order of their points.
struct InsertionPoints {
  std::vector<Effect> effects;
  std::vector<Site> sites;
};

/// The most that an insertion may cost.
struct CostLimit {
  int most;
  /// The dearest insertions are far the most numerous, and many do the same. So only one run in
  /// this many allows `most`, and the others a pair of moves less.
  int spacing = 1;
  int offset = 0;

  [[nodiscard]] int at(int run) const { return (run + offset) % spacing == 0 ? most : most - 2; }
};

/// Finds a family's insertions within the limit.
void find_insertion_points(const Moves& moves, const Family& family, CostLimit limit,
                           InsertionPoints& points);

/// The moves to put at a site, on the model.
Moves commutator_at(const Site& site);

}  // namespace sixfold::rubik::big
