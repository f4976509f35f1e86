#pragma once

#include "engine-core/rubik/small/cubies.hpp"
#include "engine-core/rubik/small/pruning_table.hpp"

namespace sixfold::rubik::small {

/// A pruning table over two coordinates, which keeps one row of each class of symmetric rows.
struct SymmetricTable {
  static constexpr int symmetries = 16;

  [[nodiscard]] int index(SymmetryClasses::Member row, int column) const {
    return row.number * width + images[column * symmetries + row.symmetry];
  }

  SymmetryClasses rows;
  int width = 0;
  std::vector<std::uint16_t> images;  ///< Of each column under each symmetry.
  PruningTable<2> depths;
};

/// The tables of Kociemba's two phases. The first phase reaches the group of U, D, R2, L2, F2 and
/// B2, and the second solves the cube within it.
struct ThreeTables {
  static constexpr int table_count = 3;
  /// Move `3 * face + quarters - 1`, with faces in the order U R F D L B.
  static constexpr int move_count = 18;
  /// The second phase's coordinates number their moves by place in this list.
  static constexpr std::array group_moves{0, 1, 2, 4, 7, 9, 10, 11, 13, 16};
  static constexpr int second_horizon = 10;

  ThreeTables();
  bool prepare(TableSource& source);

  [[nodiscard]] int first_row(int flip, int slice) const { return slice * flips.size() + flip; }

  Moves moves;
  std::vector<Orbit> corner_moves;
  std::vector<Orbit> edge_moves;

  Coordinate<Orbit> twists;
  Coordinate<Orbit> flips;
  Coordinate<Orbit> slices;        ///< Where the four edges of the slice between U and D are.
  Coordinate<Orbit> corners;       ///< Their order, under all 18 moves.
  Coordinate<Orbit> edges;         ///< The order of the edges of U and D, within the group.
  Coordinate<Orbit> slice_orders;  ///< Within the group.

  SymmetricTable first;   ///< Flips and slices, by twists.
  SymmetricTable second;  ///< Corners by edges.
  PruningTable<4> corners_and_slice;
};

}  // namespace sixfold::rubik::small
