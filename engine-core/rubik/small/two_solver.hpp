#pragma once

#include "engine-core/rubik/small/cubies.hpp"
#include "engine-core/rubik/small/pruning_table.hpp"

namespace sixfold::rubik::small {

/// Solves a 2x2 in the fewest turns, from a table of all 3,674,160 states under U, R and F. The
/// colours are renamed so that the DBL corner is solved.
class TwoSolver {
 public:
  static constexpr int table_count = 1;

  bool prepare(TableSource& source);
  [[nodiscard]] Moves solve(const Cube& cube) const;

 private:
  Moves moves_ = face_turns(2, {Face::u, Face::r, Face::f});
  Coordinate<Orbit> orders_ = corner_orders(orbits_of(Layout::corners(2), moves_));
  Coordinate<Orbit> twists_ = corner_twists(orbits_of(Layout::corners(2), moves_));
  PruningTable<2> depths_;
};

}  // namespace sixfold::rubik::small
