#include <algorithm>

#include "engine-core/eval/cube_network.hpp"

namespace sixfold::eval {
namespace {

using Hidden = std::array<std::array<std::int16_t, CubeNetwork::width>, cube_sides>;

void add(const CubeNetwork& network, std::span<const CubeInput> inputs, Hidden& hidden) {
  for (const CubeInput input : inputs) {
    for (int viewer = 0; viewer < cube_sides; ++viewer) {
      const int first = input.row * CubeNetwork::row_size + CubeNetwork::block(input.owner, viewer);
      for (int unit = 0; unit < CubeNetwork::width; ++unit) {
        std::int16_t& sum = hidden[viewer][unit];
        sum = static_cast<std::int16_t>(sum + input.count * network.weights[first + unit]);
      }
    }
  }
}

}  // namespace

void evaluate_scalar(const CubeNetwork& network, const CubeBatch& batch,
                     std::span<CubeScores> scores) {
  const CubeNetwork::Head& head = network.heads[batch.head];
  Hidden parent;
  parent.fill(head.biases);
  add(network, batch.parent, parent);

  std::uint32_t begin = batch.begin;
  for (std::size_t child = 0; child < batch.ends.size(); begin = batch.ends[child++]) {
    Hidden hidden = parent;
    add(network, batch.changes.subspan(begin, batch.ends[child] - begin), hidden);
    for (int viewer = 0; viewer < cube_sides; ++viewer) {
      std::int32_t sum = 0;
      for (int unit = 0; unit < CubeNetwork::width; ++unit) {
        sum += head.outputs[unit] *
               std::clamp<std::int16_t>(hidden[viewer][unit], 0, CubeNetwork::ceiling);
      }
      scores[child][viewer] = sum >> CubeNetwork::output_shift;
    }
  }
}

}  // namespace sixfold::eval
