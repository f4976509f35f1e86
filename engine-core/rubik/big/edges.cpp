#include "sixfold/rubik/big/edges.hpp"

#include <algorithm>

#include "sixfold/rubik/big/pairing.hpp"
#include "sixfold/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// The wing that each edge slot wants in the first of its two wing slots. The other wants its twin,
/// whose number differs in the lowest bit.
using Layout = std::array<int, edge_count>;
using Votes = std::array<std::array<int, orbit_size>, edge_count>;

Votes votes_of(const Cube& cube) {
  Votes votes{};
  for (int depth = 1; depth < cube.size() / 2; ++depth) {
    for (int slot = 0; slot < orbit_size; ++slot) {
      ++votes[slot / 2][wing_at(cube, depth, slot)->home ^ (slot & 1)];
    }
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
/// This takes the one that most wings agree with, among those an exchange and flips from the greedy.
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

std::vector<Family> families_of(const Cube& cube) {
  const Layout layout = layout_of(cube);
  std::vector<Family> families;
  for (int depth = 1; depth < cube.size() / 2; ++depth) {
    Family& family = families.emplace_back(Kind::wing, family_layers(cube.size(), depth));
    for (int slot = 0; slot < orbit_size; ++slot) {
      family.shown[slot] = static_cast<std::uint8_t>(wing_at(cube, depth, slot)->home);
      family.wanted[slot] = static_cast<std::uint8_t>(layout[slot / 2] ^ (slot & 1));
    }
  }
  return families;
}

}  // namespace

Moves solve_edges(const Cube& cube, const StagePlan& plan, Pulse& pulse) {
  const auto joined = [](const Family& family) { return family.shown == family.wanted; };
  if (std::ranges::all_of(families_of(cube), joined)) return {};
  // The skeleton pairs the outermost wings, on the 4x4 or 5x5 that they belong to.
  const int size = cube.size();
  std::vector layers{0, 1, size - 2, size - 1};
  if (size % 2 == 1) layers.insert(layers.begin() + 2, size / 2);
  const Cube sample = sampled(cube, layers);
  auto skeletons = find_skeletons({{}, sample, 0}, pairing_goal(sample.size()), plan.skeleton, pulse);
  for (Skeleton& skeleton : skeletons) {
    for (Move& move : skeleton.moves) {
      move = block_move(move.axis, layers[move.first], layers[move.last], move.quarters);
    }
    skeleton.cube = cube;
    skeleton.cube.apply(skeleton.moves);
  }
  return best_completion(skeletons, families_of, plan.rounds, pulse);
}

}  // namespace sixfold::rubik::big
