#include "engine-core/rubik/big/plan.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine-core/rubik/big/centres_goal.hpp"

// The figures come from trials on random states.
namespace sixfold::rubik::big {
namespace {

/// The centres' figures for the sizes up to `max_size`.
struct CentreRow {
  int max_size;
  SkeletonPlan skeleton;
  int rounds;
  Round first;
  int last_price;
};

constexpr std::array<CentreRow, 7> centre_rows{{
    {5, {1200, 30, 80}, 20, {100, 6, 5, 300}, 250},
    {max_block_building_size, {250, 8, 30}, 60, {80, 6, 4, 300}, 200},
    {8, {50, 5, 150}, 60, {80, 6, 4, 300}, 200},
    {11, {16, 1, 100}, 80, {70, 4, 8, 300}, 140},
    {15, {8, 1, 100}, 40, {60, 4, 8, 200}, 130},
    {22, {4, 1, 90}, 10, {55, 2, 16, 0}, 110},
    {max_size, {2, 1, 80}, 4, {55, 2, 16, 0}, 90},
}};

constexpr Round closing_round{any_price, 6, 20};

/// The beam width that the depths of wings share, and the least that one gets.
constexpr int shared_pairing_width = 120;
constexpr int least_pairing_width = 8;
constexpr int wing_price = 300;

/// The beam width that the depths of `solve_by_depths` share.
constexpr int shared_depth_width = 60'000;
constexpr int least_depth_width = 1000;
/// The rounds that its candidates share, times the cube of the size. A round's time grows faster
/// than that, but the largest cubes also gain the most from rounds.
constexpr int round_budget = 3'400'000;
constexpr int most_rounds = 500;
constexpr int most_candidates = 12;

int scaled(int amount, int effort) { return std::max(1, amount * effort / 100); }

/// Rounds like `first`, with a price that rises evenly.
std::vector<Round> ramp(int count, Round first, int last_price) {
  std::vector rounds(count, first);
  for (int index = 1; index < count; ++index) {
    rounds[index].piece_price += (last_price - first.piece_price) * index / (count - 1);
  }
  return rounds;
}

}  // namespace

Plan plan_for(int size, int effort) {
  const CentreRow& row = *std::ranges::lower_bound(centre_rows, size, {}, &CentreRow::max_size);
  const int width = std::max(least_pairing_width, shared_pairing_width / (size / 2 - 1));
  Plan plan{
      .centres = {row.skeleton, ramp(scaled(row.rounds, effort), row.first, row.last_price)},
      .edges = {.skeleton = {width, width / 3, wing_price},
                .rounds = ramp(scaled(5, effort), {150, 6, 5, 200}, wing_price),
                .early_rounds = ramp(scaled(10, effort), {60, 4, 30, 100}, 160)},
  };
  for (StagePlan* stage : {&plan.centres, &plan.edges}) {
    stage->skeleton.width = scaled(stage->skeleton.width, effort);
    stage->skeleton.count = scaled(stage->skeleton.count, effort);
    stage->rounds.push_back(closing_round);
    for (Round& round : stage->rounds) round.width = scaled(round.width, effort);
  }
  return plan;
}

DepthPlan depth_plan_for(int size, int effort) {
  const int all_rounds = round_budget / (size * size * size);
  const int rounds = scaled(std::min(all_rounds, most_rounds), effort);
  DepthPlan plan{
      .width = std::max(least_depth_width, scaled(shared_depth_width / ((size - 3) / 2), effort)),
      .candidates = scaled(std::min(all_rounds / (2 * most_rounds), most_candidates), effort),
      .rounds = ramp(rounds, {42, 2, 4, 100}, 130),
      .depths_share = size == 5   ? 1
                      : size < 16 ? 0.6
                                  : 0.3,
  };
  // A family's last pieces need dear wraps, whose moves make cheap ones for other families.
  std::ranges::copy(ramp(rounds, {170, 6, size < 16 ? 8 : 2, 150, size / 4}, 270),
                    std::back_inserter(plan.rounds));
  plan.rounds.push_back({any_price, 6, scaled(100, effort)});
  return plan;
}

}  // namespace sixfold::rubik::big
