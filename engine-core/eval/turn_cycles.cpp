#include "engine-core/eval/turn_cycles.hpp"

#include <algorithm>

namespace sixfold::eval {
namespace {

using Cycle = TurnCycles::Cycle;

void add_layers(TurnShape shape, TurnCycles& tables) {
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<std::vector<Cycle>> layers(shape.edge);
    for (int place = 0; place < shape.places(); ++place) {
      Cycle cycle{static_cast<std::uint16_t>(place)};
      for (int i = 1; i < 4; ++i) cycle[i] = destination(shape, axis, cycle[i - 1]).place;
      // Each cycle once, and none for the centre of a face.
      if (place < std::min({cycle[1], cycle[2], cycle[3]})) {
        layers[destination(shape, axis, place).layer].push_back(cycle);
      }
    }
    for (const auto& layer : layers) {
      tables.cycles.insert(tables.cycles.end(), layer.begin(), layer.end());
      tables.starts.push_back(tables.cycles.size());
    }
  }
}

template <int quarters>
void rotate(std::span<const Cycle> cycles, std::uint8_t* state) {
  for (const Cycle places : cycles) {
    const std::array held{state[places[0]], state[places[1]], state[places[2]], state[places[3]]};
    for (int i = 0; i < 4; ++i) state[places[(i + quarters) % 4]] = held[i];
  }
}

}  // namespace

const TurnCycles& TurnCycles::all() {
  static const TurnCycles tables = [] {
    TurnCycles made{.starts = {0}};
    add_layers(TurnShape::board(), made);
    for (int edge = TurnShape::least_rubik; edge <= TurnShape::most_rubik; ++edge) {
      add_layers(TurnShape::rubik(edge), made);
    }
    return made;
  }();
  return tables;
}

void turn_by_cycles(const TurnBatch& batch) {
  const TurnCycles& tables = TurnCycles::all();
  const std::uint32_t* starts = &tables.starts[TurnCycles::first_layer(batch.shape)];
  const std::size_t stride = batch.shape.stride();
  const std::size_t count = batch.size();
  for (std::size_t index = 0; index < count; ++index) {
    std::uint8_t* state = &batch.states[index * stride];
    for (const Turn turn : batch.turns.subspan(index * batch.length, batch.length)) {
      const std::uint32_t* layer = starts + turn.axis * batch.shape.edge + turn.layer;
      const auto cycles = std::span(tables.cycles).subspan(layer[0], layer[1] - layer[0]);
      if (turn.quarters == 1) rotate<1>(cycles, state);
      if (turn.quarters == 2) rotate<2>(cycles, state);
      if (turn.quarters == 3) rotate<3>(cycles, state);
    }
  }
}

}  // namespace sixfold::eval
