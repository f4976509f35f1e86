#include "sixfold/cube/standing.hpp"

#include <algorithm>
#include <utility>

#include "sixfold/base/split_mix.hpp"

namespace sixfold::cube {

void Standing::eliminate(Side side) {
  in_play.erase(side);
  fall[side] = std::ranges::max(fall.values) + 1;
  layer_turns[side] = 0;
}

PerSide<int> Standing::places() const {
  enum Tier { unseated, eliminated, playing, assembled };
  const auto rank = [&](Side side) -> std::pair<Tier, int> {
    if (!in_play.contains(side)) return {fall[side] != 0 ? eliminated : unseated, fall[side]};
    return {ending == Ending::assembly && side == turn ? assembled : playing, points[side]};
  };
  PerSide<int> places;
  for (const Side side : all_sides) {
    if (rank(side).first == unseated) continue;
    places[side] = 1;
    for (const Side other : all_sides) places[side] += rank(other) > rank(side) ? 1 : 0;
  }
  return places;
}

std::uint64_t Standing::hash() const {
  std::uint64_t hash = split_mix(split_mix(round) + turn);
  for (const Side side : all_sides) {
    const int state =
        (layer_turns[side] << 4) | (fall[side] << 1) | (in_play.contains(side) ? 1 : 0);
    hash = split_mix(hash + (static_cast<std::uint64_t>(points[side]) << 16) + state);
  }
  return hash;
}

}  // namespace sixfold::cube
