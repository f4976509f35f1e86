#include "engine-core/rubik/big/centres.hpp"

#include <algorithm>

#include "engine-core/rubik/big/centres_goal.hpp"
#include "engine-core/rubik/big/parity.hpp"

namespace sixfold::rubik::big {
namespace {

int agreement(const Cube& cube, std::span<const int> stickers, const Scheme& scheme) {
  const int area = cube.size() * cube.size();
  return static_cast<int>(std::ranges::count_if(
      stickers, [&](int sticker) { return cube[sticker] == scheme[sticker / area]; }));
}

}  // namespace

Scheme scheme_for(const Cube& cube) {
  const int size = cube.size();
  const std::vector<int> stickers =
      size % 2 == 0 ? centre_stickers(size)
                    : std::vector{middle_sticker(size, Face::u), middle_sticker(size, Face::r)};
  Scheme best = scheme_of(0);
  for (int slot = 1; slot < orbit_size; ++slot) {
    const Scheme scheme = scheme_of(slot);
    if (agreement(cube, stickers, scheme) > agreement(cube, stickers, best)) best = scheme;
  }
  return best;
}

std::vector<Family> centre_families(const Cube& cube) {
  const int size = cube.size();
  std::vector<Family> families;
  for (const auto [down, along] : centre_orbits(size)) {
    if (along < down) continue;
    const Kind kind = along == down           ? Kind::diagonal
                      : 2 * along + 1 == size ? Kind::cross
                                              : Kind::oblique;
    Family& family = families.emplace_back(kind, family_layers(size, down, along));
    for (int slot = 0; slot < catalogue_of(kind).slot_count; ++slot) {
      const int sticker = slot < orbit_size ? orbit_sticker(size, slot, down, along)
                                            : orbit_sticker(size, slot - orbit_size, along, down);
      family.shown[slot] = std::to_underlying(cube[sticker]);
      family.wanted[slot] = std::to_underlying(place_of(size, sticker).face);
    }
  }
  return families;
}

Moves solve_centres(const Cube& cube, const StagePlan& plan, ProgressMeter& meter) {
  const int size = cube.size();
  const std::vector<int> stickers = centre_stickers(size);
  if (agreement(cube, stickers, scheme_of(0)) == std::ssize(stickers)) return {};
  const auto skeletons =
      find_skeletons({{}, cube, odd_depths(cube)}, centres_goal(size, meter), plan.skeleton, meter);
  return best_completion(skeletons, centre_families, plan.rounds, meter);
}

}  // namespace sixfold::rubik::big
