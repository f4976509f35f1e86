#include "engine-core/cube/hand/layer_turns.hpp"

#include <utility>

#include "engine-core/cube/core_layers.hpp"
#include "engine-core/cube/hand/hand_terms.hpp"

namespace sixfold::cube {
namespace {

constexpr int kept_turns = 4;

/// What the core's stacks would be worth as anchors, wherever in the core they stood.
class AnchorValues {
 public:
  AnchorValues(const Position& position, const Values& weights)
      : stacks_(held_stacks(position.board())) {
    const Board& board = position.board();
    for (int slot = 0; slot < slot_count; ++slot) {
      const auto type = position.profile().pattern[slot];
      if (!type) continue;
      for (const Side side : all_sides) {
        targets_[side][core_index(board.tables().target(side, slot))] = {
            1U << *type, weights[side] * static_cast<float>(row_values[row::anchor + slot])};
      }
    }
  }

  [[nodiscard]] float after(const CoreLayer& layer, int quarters) const {
    float sum = 0;
    for (int i = 0; i < slot_count; ++i) {
      const HeldStack held = stacks_[layer.images[0][i]];
      const Target target = targets_[held.side][layer.images[quarters][i]];
      sum += static_cast<float>((held.types & target.type) != 0) * target.value;
    }
    return sum;
  }

 private:
  struct Target {
    unsigned type = 0;
    float value = 0;
  };

  HeldStacks stacks_;
  PerSide<std::array<Target, core_size>> targets_;
};

}  // namespace

void thin_layer_turns(const Position& position, const Values& weights,
                      std::vector<Action>& actions) {
  const auto turns_layer = [](Action action) { return action.kind() == Action::Kind::layer_turn; };
  if (position.standing().layer_turns[position.turn()] == 0 ||
      std::erase_if(actions, turns_layer) == 0)
    return;

  const AnchorValues anchors(position, weights);
  struct Ranked {
    float gain = 0;
    Action action;
  };
  std::array<Ranked, kept_turns> best{};
  for (const CoreLayer& layer : core_layers()) {
    const float before = anchors.after(layer, 0);
    for (const int quarters : {1, 2, 3}) {
      Ranked turn{anchors.after(layer, quarters) - before,
                  Action::layer_turn({layer.axis, layer.layer, quarters})};
      for (Ranked& kept : best) {
        if (turn.gain > kept.gain) std::swap(turn, kept);
      }
    }
  }
  for (const Ranked& kept : best) {
    if (kept.gain > 0) actions.push_back(kept.action);
  }
}

}  // namespace sixfold::cube
