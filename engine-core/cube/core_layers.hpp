#pragma once

#include <array>
#include <cstdint>

#include "engine-core/cube/board.hpp"

namespace sixfold::cube {

/// A layer through the core, with where 0 to 3 quarter turns take its 16 core cells, by core index.
struct CoreLayer {
  Axis axis;
  int layer;
  std::array<std::array<std::uint8_t, slot_count>, 4> images;
};

using CoreLayers = std::array<CoreLayer, std::size_t{3} * patch_edge>;

/// By axis, and then by layer.
const CoreLayers& core_layers();

/// What a stack could anchor, wherever in the core it stood: the owner of its top, and a bit for
/// each type that the owner has in it.
struct HeldStack {
  std::uint8_t side = 1;
  std::uint8_t types = 0;
};

/// By core index.
using HeldStacks = std::array<HeldStack, core_size>;

HeldStacks held_stacks(const Board& board);

}  // namespace sixfold::cube
