#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine-core/cube/position.hpp"
#include "engine-core/eval/cube_batch.hpp"

namespace sixfold::training {

/// A position with what the network should say of it. cube_samples.py reads these as they are.
struct CubeSample {
  static constexpr int most_inputs = 160;

  std::array<float, eval::cube_sides> outlooks{};  ///< What each side's score is multiplied by.
  /// How much better each side did than the hand-written terms foresaw, in hundredths of a point.
  std::array<float, eval::cube_sides> labels{};
  std::uint16_t head = 0;
  std::array<std::uint8_t, eval::cube_sides> counts{};  ///< Of each owner's rows.
  std::array<std::uint16_t, most_inputs> rows{};        ///< Owner by owner.

  [[nodiscard]] std::vector<eval::CubeInput> inputs() const;
};
static_assert(sizeof(CubeSample) == 376);

/// Plays a game to its end, one ply deep with a little noise, and returns some of its positions.
/// Labels are temporal-difference returns: a mean of the later estimates, weighted to the nearer
/// ones. Without a `network`, the hand-written terms play alone.
std::vector<CubeSample> play_cube_game(cube::Position position, eval::CubeEvaluator* network,
                                       std::uint64_t seed);

}  // namespace sixfold::training
