#pragma once

#include <array>
#include <cstdint>

#include "engine-core/cube/core_layers.hpp"
#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

/// What layer turns would do to the anchors, found without making them.
class TurnedAnchors {
 public:
  explicit TurnedAnchors(const Position& position);

  static constexpr bool crosses_core(LayerTurn turn) {
    return turn.layer >= core_margin && turn.layer < core_margin + patch_edge;
  }

  /// To the number of each side's anchors.
  [[nodiscard]] PerSide<int> changes(LayerTurn turn) const;

 private:
  HeldStacks stacks_;
  PerSide<std::array<std::uint8_t, core_size>> wanted_;  ///< A bit for each target's type.
};

}  // namespace sixfold::cube
