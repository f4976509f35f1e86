#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine-core/eval/turn_batch.hpp"

namespace sixfold::eval {

/// Every layer of every shape, as the cycles of four places that a turn moves. 430 kB in all.
struct TurnCycles {
  /// A quarter turn takes each place's byte to the next place.
  using Cycle = std::array<std::uint16_t, 4>;

  std::vector<Cycle> cycles;
  std::vector<std::uint32_t> starts;  ///< Of each layer's cycles, and then their end.

  /// A shape's layers stand in `starts` at `first_layer(shape) + axis * edge + layer`.
  static constexpr int first_layer(TurnShape shape) {
    if (shape.kind == TurnShape::Kind::board) return 0;
    return 3 * (TurnShape::board_edge + shape.edge * (shape.edge - 1) / 2 - 1);
  }

  /// Made on first use.
  static const TurnCycles& all();
};

}  // namespace sixfold::eval
