#include "engine-core/rubik/scramble.hpp"

#include <array>
#include <numeric>

#include "engine-core/base/random.hpp"
#include "engine-core/rubik/pieces.hpp"

namespace sixfold::rubik {
namespace {

template <int Count>
std::array<int, Count> permutation(Random& random) {
  std::array<int, Count> order{};
  std::iota(order.begin(), order.end(), 0);
  for (int last = Count - 1; last > 0; --last)
    std::swap(order[last], order[random.below(last + 1)]);
  return order;
}

/// Twists that sum to a multiple of `sides`.
template <int Count>
std::array<int, Count> random_twists(Random& random, int sides) {
  std::array<int, Count> twists{};
  for (int slot = 1; slot < Count; ++slot) {
    twists[slot] = random.below(sides);
    twists[0] = (twists[0] + sides - twists[slot]) % sides;
  }
  return twists;
}

}  // namespace

Moves scramble(int size, std::uint64_t seed, int length) {
  Random random(split_mix(seed));
  Moves moves;
  std::uint32_t cuts_used = 0;  // One bit for each cut, since the axis last changed.
  while (std::ssize(moves) < length) {
    const auto axis = static_cast<Axis>(random.below(3));
    const int cut = 1 + random.below(size - 1);
    const int quarters = 1 + random.below(3);
    if (!moves.empty() && moves.back().axis != axis) cuts_used = 0;
    if ((cuts_used >> cut & 1) != 0) continue;
    cuts_used |= 1U << cut;
    // The smaller side of the cut turns; of two halves, the one at R, U or F.
    moves.push_back(2 * cut < size ? block_move(axis, 0, cut - 1, quarters)
                                   : block_move(axis, cut, size - 1, quarters));
  }
  return moves;
}

Cube random_cube(int size, std::uint64_t seed) {
  Random random(split_mix(seed));
  Cube cube(size);
  const auto corners = permutation<corner_count>(random);
  const auto twists = random_twists<corner_count>(random, 3);
  for (int slot = 0; slot < corner_count; ++slot) {
    put_corner(cube, slot, {corners[slot], twists[slot]});
  }
  if (size % 2 == 1) {
    auto edges = permutation<edge_count>(random);
    if (is_odd(edges) != is_odd(corners)) std::swap(edges[0], edges[1]);
    const auto flips = random_twists<edge_count>(random, 2);
    for (int slot = 0; slot < edge_count; ++slot) put_edge(cube, slot, {edges[slot], flips[slot]});
  }
  // Any order of wings and centres can be solved: an exchange of two centres of one colour is
  // unseen.
  for (int depth = 1; depth < size / 2; ++depth) {
    const auto wings = permutation<orbit_size>(random);
    for (int slot = 0; slot < orbit_size; ++slot) put_wing(cube, depth, slot, wings[slot]);
  }
  for (const auto [down, along] : centre_orbits(size)) {
    const auto centres = permutation<orbit_size>(random);
    for (int slot = 0; slot < orbit_size; ++slot) {
      cube.paint(orbit_sticker(size, slot, down, along), slot_faces(centres[slot])[0]);
    }
  }
  return cube;
}

}  // namespace sixfold::rubik
