#pragma once

#include <array>

#include "engine-core/cube/side.hpp"

namespace sixfold::cube {

/// One point, in the units of evaluation and search.
constexpr int point_value = 100;

/// The score of a game that is sure to end ahead of every rival.
constexpr int win_value = 10'000'000;

/// For each side, the points that it has and can expect, in hundredths. Only differences matter.
///
/// The engine uses no floating-point function but the four operations and the square root, which
/// are exact by IEEE 754, so a search gives the same answer on every machine.
struct Worths {
  std::array<float, 8> values{};  ///< Padded to whole vectors.

  float& operator[](Side side) { return values[side]; }
  float operator[](Side side) const { return values[side]; }

  void add(const Worths& other, float times = 1) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += times * other.values[i];
  }

  [[nodiscard]] float dot(const Worths& other) const {
    std::array<float, 4> sums;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = values[i] * other.values[i] + values[i + 4] * other.values[i + 4];
    }
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
  }
};

/// What the hand-written terms make of a position, for each side.
struct Prospects {
  Worths terms;
  Worths turns;          ///< How many it can expect to have left.
  Worths outlooks;       ///< What those make of its pieces' values.
  PerSide<int> scoring;  ///< Its anchors, or its pieces in the core.
};

/// What each side plays for: its team's worth, less a weighted mean of its rivals'. The dot product
/// of a side's aim with some worths is that side's score.
using Aims = PerSide<Worths>;

}  // namespace sixfold::cube
