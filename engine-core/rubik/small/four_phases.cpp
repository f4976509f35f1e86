#include "engine-core/rubik/small/four_phases.hpp"

namespace sixfold::rubik::small {
namespace {

constexpr int slots_on_axis = 8;
constexpr int side_slots = 2 * slots_on_axis;
constexpr int eight_slots = 0xFF;

bool is_u_or_d(int centre) { return centre < slots_on_axis; }
bool is_f_or_b(int centre) { return centre >= side_slots; }
bool is_u_r_or_f(int centre) { return centre % slots_on_axis < 4; }

int ends_key(const FourState& state, bool odd) {
  return 2 * mask_of(state.centres, side_slots, slots_on_axis, 1, is_u_r_or_f) + (odd ? 1 : 0);
}

int second_sides_key(const FourState& state) {
  return mask_of(state.centres, 0, side_slots, 1, is_u_or_d);
}

/// An odd order of wings would leave the 3x3 with one flipped edge.
int second_ends_key(const FourState& state) {
  return ends_key(state, is_odd_order(state.wings, 1));
}

int third_sides_key(const FourState& state) {
  return mask_of(state.centres, 0, side_slots, 1, is_u_r_or_f);
}

/// Unequal parities would leave the 3x3 with two edges exchanged.
int third_ends_key(const FourState& state) {
  return ends_key(state, is_odd_order(state.wings, 2) != is_odd_order(state.corners, 3));
}

}  // namespace

FirstPhase::FirstPhase() {
  for (const FourState& effect : moves.effects) {
    auto& images = images_.emplace_back();
    for (int slot = 0; slot < orbit_size; ++slot) {
      const int from = effect.centres[slot];
      for (unsigned byte = 0; byte < 256; ++byte) {
        images[from / 8][byte] |= (byte >> from % 8 & 1) << slot;
      }
    }
  }
}

bool FirstPhase::prepare(TableSource& source) {
  const auto neighbours = [&](unsigned from, auto reach) {
    const unsigned slots = std::popcount(from) == slots_on_axis ? from : from + entries;
    for (int move = 0; move < std::ssize(images_); ++move) reach(index(after(slots, move)));
  };
  return depths_.prepare(
      source, {"4x4-first", entries, full_horizon, {index(eight_slots << side_slots)}}, neighbours);
}

FirstPhase::Node FirstPhase::start(const FourState& state) const {
  const unsigned slots = mask_of(state.centres, 0, orbit_size, 1, is_f_or_b);
  return {slots, depths_.depth(index(slots))};
}

CentreTable::CentreTable(const PhaseMoves& moves, Coordinate<FourState>::Key sides_key,
                         Coordinate<FourState>::Key ends_key)
    : sides({}, moves.effects, 1 << side_slots, sides_key),
      ends({}, moves.effects, 2 << slots_on_axis, ends_key),
      width(ends.size()) {}

bool CentreTable::prepare(TableSource& source, std::string_view name, std::vector<int> goals) {
  return depths.prepare(source, {name, sides.size() * width, full_horizon, std::move(goals)},
                        neighbours_in(sides, ends));
}

SecondPhase::SecondPhase() : centres_(moves, second_sides_key, second_ends_key) {}

bool SecondPhase::prepare(TableSource& source, const ThirdPhase& third) {
  const int sides_turned = centres_.sides.of(four_state(block_move(Axis::z, 0, 3, 1)));
  std::vector<int> goals;
  for (int end = 0; end < centres_.width; ++end) {
    const FourState& sample = centres_.ends.sample(end);
    if (is_odd_order(sample.wings, 1) || !third.can_solve_ends({.centres = sample.centres}))
      continue;
    goals.push_back(centres_.index(0, end));
    goals.push_back(centres_.index(sides_turned, end));
  }
  return centres_.prepare(source, "4x4-second", std::move(goals));
}

ThirdPhase::ThirdPhase() : centres_(moves, third_sides_key, third_ends_key) {
  assert(std::ssize(moves.moves) == most_moves);
}

bool ThirdPhase::prepare(TableSource& source) {
  std::vector<int> goals{0};
  for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
    const FourState upset = four_state(block_move(axis, 0, 3, 2));
    goals.push_back(centres_.index(centres_.sides.of(upset), centres_.ends.of(upset)));
  }
  return centres_.prepare(source, "4x4-third", std::move(goals)) && pairings_.prepare(source);
}

ThirdPhase::Node ThirdPhase::start(const FourState& state) const {
  // If the U and D colours have gone to R and L, the colours are renamed.
  const FourState named = is_u_or_d(state.centres[0]) ? state : then(quarter_rotation_, state);
  Node node{.centres = centres_.of(named), .pairing = pairing_of(named.wings)};
  node.pairing_depth = pairings_.depth(node.pairing);
  node.depth = std::max(node.pairing_depth, node.centres.depth);
  return node;
}

}  // namespace sixfold::rubik::small
