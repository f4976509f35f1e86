#include "engine-core/cube/core_layers.hpp"

#include "engine-core/cube/cell_set.hpp"

namespace sixfold::cube {
namespace {

CoreLayers find_core_layers() {
  CoreLayers layers{};
  for (int i = 0; i < 3 * patch_edge; ++i) {
    auto& [axis, layer, images] = layers[i];
    axis = static_cast<Axis>(i / patch_edge);
    layer = core_margin + i % patch_edge;
    int count = 0;
    core_cells.for_each([&](Cell cell) {
      if (turned(cell, {axis, layer}) == cell) return;
      for (auto& image : images) {
        image[count] = core_index(cell);
        cell = turned(cell, {axis, layer});
      }
      ++count;
    });
  }
  return layers;
}

}  // namespace

const CoreLayers& core_layers() {
  static const CoreLayers layers = find_core_layers();
  return layers;
}

HeldStacks held_stacks(const Board& board) {
  HeldStacks stacks;
  (board.occupied() & core_cells).for_each([&](Cell cell) {
    const Piece top = board.top(cell);
    HeldStack& held = stacks[core_index(cell)];
    held.side = top.side();
    held.types = 1U << top.type();
    for (const Piece piece : board.buried(cell)) {
      held.types |= piece.side() == top.side() ? 1U << piece.type() : 0;
    }
  });
  return stacks;
}

}  // namespace sixfold::cube
