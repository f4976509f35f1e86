#include "engine-core/rubik/big/plan.hpp"

#include <algorithm>
#include <array>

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
  const auto scaled = [effort](int amount) { return std::max(1, amount * effort / 100); };
  const CentreRow& row = *std::ranges::lower_bound(centre_rows, size, {}, &CentreRow::max_size);
  const int width = std::max(least_pairing_width, shared_pairing_width / (size / 2 - 1));
  Plan plan{
      .centres = {row.skeleton, ramp(scaled(row.rounds), row.first, row.last_price)},
      .edges = {.skeleton = {width, width / 3, wing_price},
                .rounds = ramp(scaled(5), {150, 6, 5, 200}, wing_price),
                .early_rounds = ramp(scaled(10), {60, 4, 30, 100}, 160)},
  };
  for (StagePlan* stage : {&plan.centres, &plan.edges}) {
    stage->skeleton.width = scaled(stage->skeleton.width);
    stage->skeleton.count = scaled(stage->skeleton.count);
    stage->rounds.push_back(closing_round);
    for (Round& round : stage->rounds) round.width = scaled(round.width);
  }
  return plan;
}

}  // namespace sixfold::rubik::big
