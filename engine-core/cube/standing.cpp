#include "engine-core/cube/standing.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::cube {

void Standing::eliminate(Side side) {
  in_play.erase(side);
  fall[side] = std::ranges::max(fall.values) + 1;
  layer_turns[side] = 0;
}

int Standing::score(Side side, const Teams& teams) const {
  int sum = 0;
  for (const Side member : all_sides) sum += teams.together(side, member) ? points[member] : 0;
  return sum;
}

bool Standing::at_goal(const Lineup& lineup) const {
  return lineup.goal != no_goal && std::ranges::any_of(all_sides, [&](Side side) {
           return in_play.contains(side) && score(side, lineup.teams) >= lineup.goal;
         });
}

PerSide<int> Standing::places(const Teams& teams) const {
  enum Tier { unseated, eliminated, playing, assembled };
  using Rank = std::pair<Tier, int>;
  const auto own_rank = [&](Side side) -> Rank {
    if (!in_play.contains(side)) return {fall[side] != 0 ? eliminated : unseated, fall[side]};
    return {ending == Ending::assembly && side == turn ? assembled : playing, score(side, teams)};
  };
  // A team ranks as its best member does.
  PerSide<Rank> ranks;
  for (const Side side : all_sides) {
    ranks[teams.of(side)] = std::max(ranks[teams.of(side)], own_rank(side));
  }
  PerSide<int> places;
  for (const Side side : all_sides) {
    const Rank rank = ranks[teams.of(side)];
    if (rank.first == unseated) continue;
    places[side] = 1;
    for (const Rank& other : ranks.values) places[side] += other > rank ? 1 : 0;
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
