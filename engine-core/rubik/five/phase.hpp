#pragma once

#include <cstdint>
#include <vector>

#include "engine-core/rubik/five/aspects.hpp"
#include "engine-core/rubik/five/five_reducer.hpp"

namespace sixfold::rubik::five {

/// The arguments of `face_move`, which still make sense when the cube is held another way.
struct Turn {
  Face face;
  int quarters;
  int outer;
  int inner;
};

/// How the indices of two coordinates make an index of a table.
struct Layout {
  int columns = 0;  ///< The count of the second coordinate, or 0 if the first stands alone.
  /// Both are `Aspects::places`, and it does not matter which of the four edges is which.
  bool unnamed = false;

  /// Calls `use` with the function from the two indices to the table's. A loop within `use` is thus
  /// compiled once for each layout.
  decltype(auto) with_index(const auto& use) const {
    using Value = Coordinate::Value;
    const Value width = columns;
    if (width == 0) return use([](Value row, Value) { return row; });
    if (!unnamed) return use([width](Value row, Value column) { return row * width + column; });
    return use([width](Value row, Value column) {
      const Value order = column % orders_of_four;
      return row / orders_of_four * width + column - order +
             relative_orders[row % orders_of_four][order];
    });
  }
};

/// One table's share in the estimate of how far a cube is from the end of a phase.
struct Term {
  int first;   ///< A coordinate of the phase.
  int second;  ///< Another, or the same if it stands alone.
  Layout layout;
  int weight;
  const std::uint8_t* costs = nullptr;
};

/// A step from one subgroup into the next. It is over when every term's cost is 0.
struct Phase {
  std::vector<Turn> turns;
  std::vector<int> keeping;  ///< The turns that the next phase has too.
  /// The quarter rotations, each with an equal claim to be made before the phase, as has none.
  std::vector<Axis> rotations;
  /// The values of `Reading::chosen` to start from. The first suits a solved cube.
  std::vector<unsigned> choices{0};
  std::vector<Coordinate> coordinates;
  std::vector<Term> terms;
};

inline constexpr int phase_count = 5;

/// Without its terms' costs. `number` counts from 0.
Phase phase_of(int number, Centres centres);

}  // namespace sixfold::rubik::five
