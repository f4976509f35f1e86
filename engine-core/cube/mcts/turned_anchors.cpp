#include "engine-core/cube/mcts/turned_anchors.hpp"

#include <utility>

namespace sixfold::cube {

TurnedAnchors::TurnedAnchors(const Position& position) : stacks_(held_stacks(position.board())) {
  const Board& board = position.board();
  for (int slot = 0; slot < slot_count; ++slot) {
    const auto type = position.profile().pattern[slot];
    if (!type) continue;
    for (const Side side : all_sides) {
      wanted_[side][core_index(board.tables().target(side, slot))] = 1U << *type;
    }
  }
}

PerSide<int> TurnedAnchors::changes(LayerTurn turn) const {
  PerSide<int> changes;
  if (!crosses_core(turn)) return changes;
  const auto& images =
      core_layers()[std::to_underlying(turn.axis) * patch_edge + turn.layer - core_margin].images;
  for (int i = 0; i < slot_count; ++i) {
    const HeldStack held = stacks_[images[0][i]];
    const auto anchors = [&](int quarters) {
      return (held.types & wanted_[held.side][images[quarters][i]]) != 0 ? 1 : 0;
    };
    changes[held.side] += anchors(turn.quarters) - anchors(0);
  }
  return changes;
}

}  // namespace sixfold::cube
