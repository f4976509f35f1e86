#include "engine-core/rubik/big/edges.hpp"

#include <algorithm>

#include "engine-core/rubik/big/pairing.hpp"
#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// The wing that each edge slot wants in the first of its two wing slots. The other wants its twin,
/// whose number differs in the lowest bit.
using Layout = std::array<int, edge_count>;
using Votes = std::array<std::array<int, orbit_size>, edge_count>;

/// The innermost wings vote for the layouts that would leave them where they are.
Votes votes_of(const Cube& cube) {
  Votes votes{};
  for (int slot = 0; slot < orbit_size; ++slot) {
    ++votes[slot / 2][wing_at(cube, cube.size() / 2 - 1, slot)->home ^ (slot & 1)];
  }
  return votes;
}

Layout greedy_layout(Votes votes) {
  Layout layout{};
  for (int placed = 0; placed < edge_count; ++placed) {
    const auto row = std::ranges::max_element(votes, {}, std::ranges::max);
    const int wing = static_cast<int>(std::ranges::max_element(*row) - row->begin());
    layout[row - votes.begin()] = wing;
    row->fill(-1);
    for (auto& other : votes) other[wing] = other[wing ^ 1] = -1;
  }
  return layout;
}

bool is_solvable(Layout layout, bool odd_corners) {
  int flips = 0;
  for (int& wing : layout) {
    flips += wing & 1;
    wing /= 2;
  }
  return flips % 2 == 0 && is_odd(layout) == odd_corners;
}

/// An even cube has no middle edges to say where the wings belong, so any solvable layout will do.
/// This takes the one that most wings agree with, among those an exchange and flips from the
/// greedy.
Layout chosen_layout(const Cube& cube) {
  std::array<int, corner_count> corners{};
  for (int slot = 0; slot < corner_count; ++slot) corners[slot] = corner_at(cube, slot)->home;
  const bool odd_corners = is_odd(corners);
  const Votes votes = votes_of(cube);
  const Layout greedy = greedy_layout(votes);
  Layout best{};
  int most = -1;
  for (int first = 0; first < orbit_size; ++first) {
    for (int second = first & ~1; second < orbit_size; ++second) {
      Layout layout = greedy;
      std::swap(layout[first / 2], layout[second / 2]);
      layout[first / 2] ^= first & 1;
      layout[second / 2] ^= second & 1;
      int agreed = 0;
      for (int edge = 0; edge < edge_count; ++edge) agreed += votes[edge][layout[edge]];
      if (agreed <= most || !is_solvable(layout, odd_corners)) continue;
      best = layout;
      most = agreed;
    }
  }
  return best;
}

Layout layout_of(const Cube& cube) {
  if (cube.size() % 2 == 0) return chosen_layout(cube);
  Layout layout{};
  for (int slot = 0; slot < edge_count; ++slot) {
    const Piece edge = *edge_at(cube, slot);
    layout[slot] = 2 * edge.home + edge.twist;
  }
  return layout;
}

Family family_at(const Cube& cube, int depth) {
  const Layout layout = layout_of(cube);
  Family family{Kind::wing, family_layers(cube.size(), depth)};
  for (int slot = 0; slot < orbit_size; ++slot) {
    family.shown[slot] = static_cast<std::uint8_t>(wing_at(cube, depth, slot)->home);
    family.wanted[slot] = static_cast<std::uint8_t>(layout[slot / 2] ^ (slot & 1));
  }
  return family;
}

/// True if no wings nearer the corners than `depth` are in an order worth keeping.
bool outer_wings_mixed(const Cube& cube, int depth) {
  for (int outer = 1; outer < depth; ++outer) {
    if (misplaced(family_at(cube, outer)) <= orbit_size / 2) return false;
  }
  return true;
}

/// Goes on from `start` with skeletons for the wings at one depth, found on the 4x4 or 5x5 that
/// they form with the corners and with whatever lies between them.
std::vector<Skeleton> pairings(const Skeleton& start, int depth, const SkeletonPlan& plan,
                               ProgressMeter& meter) {
  const int size = start.cube.size();
  const int mirror = size - 1 - depth;
  const auto layers = mirror == depth + 1 ? std::vector{0, depth, mirror, size - 1}
                                          : std::vector{0, depth, size / 2, mirror, size - 1};
  const Cube sample = sampled(start.cube, layers);
  const bool mixed = outer_wings_mixed(start.cube, depth);
  std::vector<Skeleton> skeletons;
  for (const Skeleton& found :
       find_skeletons({{}, sample, 0}, pairing_goal(sample.size()), plan, meter)) {
    Moves moves;
    for (const auto [axis, first, last, quarters] : found.moves) {
      if (mixed || first == last) {
        moves.push_back(block_move(axis, layers[first], layers[last], quarters));
      } else {
        moves.push_back(layer_move(axis, layers[first], quarters));
        moves.push_back(layer_move(axis, layers[last], quarters));
      }
    }
    Skeleton& skeleton = skeletons.emplace_back(start);
    join(skeleton.moves, moves);
    skeleton.cube.apply(moves);
  }
  return skeletons;
}

}  // namespace

Moves solve_edges(const Cube& cube, const StagePlan& plan, ProgressMeter& meter) {
  Skeleton done{{}, cube, 0};
  const int depths = cube.size() / 2 - 1;
  // From the inside out, so that a block may turn in place of a slice.
  for (int depth = depths; depth > 0 && !meter.cancelled(); --depth) {
    const auto family = [depth](const Cube& end) { return std::vector{family_at(end, depth)}; };
    const auto complete = [&](std::span<const Skeleton> skeletons, std::span<const Round> rounds) {
      done.moves = best_completion(skeletons, family, rounds, meter);
      done.cube = cube;
      done.cube.apply(done.moves);
    };
    if (misplaced(family_at(done.cube, depth)) == 0) continue;
    meter.enter(2 * (depths - depth), 2 * depths);
    if (depth < depths) complete({&done, 1}, plan.early_rounds);
    meter.enter(2 * (depths - depth) + 1, 2 * depths);
    complete(pairings(done, depth, plan.skeleton, meter), plan.rounds);
  }
  return done.moves;
}

}  // namespace sixfold::rubik::big
