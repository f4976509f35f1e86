#include "engine-core/cube/profile.hpp"

#include <algorithm>
#include <utility>

namespace sixfold::cube {
namespace {

constexpr SideSet full_table = {1, 2, 3, 4, 5, 6};
constexpr Teams three_pairs = {{1, 4}, {2, 5}, {3, 6}};
constexpr Teams two_trios = {{1, 3, 5}, {2, 4, 6}};

constexpr Pattern start_pattern = {pawn, queen,  king,   pawn,  //
                                   pawn, knight, knight, pawn,  //
                                   pawn, rook,   rook,   pawn,  //
                                   pawn, bishop, bishop, pawn};
constexpr std::array<int, piece_type_count> capture_points = {1, 3, 7, 4, 10, 0};

constexpr std::size_t profile_count = 5;

/// The latest version of each profile comes first.
std::vector<Profile> all_laws() {
  return {
      {.id = "classic/2",
       .title = "Classic Six-Side",
       .mechanisms = {.retreat = true},
       .lineups = {{full_table, 40, 100, 3},
                   {{1, 2, 3, 4, 5}, 40, 90, 3},
                   {{1, 2, 4, 5}, 40, 90, 3},
                   {{1, 3, 5}, 40, 80, 3},
                   {{1, 4}, 40, 200, slot_count},
                   {full_table, 40, 160, 3, three_pairs},
                   {full_table, 40, 240, 3, two_trios}},
       .points = capture_points,
       .mate_points = 10},
      {.id = "training/2",
       .title = "Single-Side Training",
       .mechanisms = {.solitaire = true, .retreat = true},
       .lineups = {{.sides = {1}, .core_points = 3}},
       .points = capture_points},
      {.id = "asgard/2",
       .title = "Asgard Convergence",
       .mechanisms = {.convergence = true},
       .lineups = {{full_table, 40, 165}},
       .points = {2, 2, 2, 2, 2, 2},
       .anchors_to_win = 8},
      {.id = "rubik/2",
       .title = "Rubik Convergence",
       .mechanisms = {.convergence = true},
       .lineups = {{full_table, 40, 110}},
       .points = {2, 2, 2, 2, 2, 2},
       .anchors_to_win = 6,
       .layer_turns = 1,
       .layer_turn_cost = 20},
      {.id = "hodge/2",
       .title = "Hodge Projection Duel",
       .mechanisms = {.linked_armies = true, .retreat = true},
       .lineups = {{{1, 2}, 40, 80, 3}},
       .points = capture_points,
       .mate_points = 10},

      {.id = "classic/1",
       .title = "Classic Six-Side",
       .lineups = {{full_table, 60},
                   {{1, 2, 3, 4, 5}, 60},
                   {{1, 2, 4, 5}, 60},
                   {{1, 3, 5}, 60},
                   {{1, 4}, 100}},
       .points = capture_points,
       .mate_points = 20,
       .reprieve_rounds = 3},
      {.id = "training/1",
       .title = "Single-Side Training",
       .mechanisms = {.solitaire = true},
       .lineups = {{{1}}},
       .points = capture_points},
      {.id = "asgard/1",
       .title = "Asgard Convergence",
       .mechanisms = {.convergence = true},
       .lineups = {{full_table, 24}},
       .anchors_to_win = 12},
      {.id = "rubik/1",
       .title = "Rubik Convergence",
       .mechanisms = {.convergence = true},
       .lineups = {{full_table, 30}},
       .anchors_to_win = 12,
       .layer_turns = 3},
      {.id = "hodge/1",
       .title = "Hodge Projection Duel",
       .mechanisms = {.linked_armies = true},
       .lineups = {{{1, 2}, 100}},
       .points = capture_points,
       .mate_points = 20},
  };
}

}  // namespace

Lineup Profile::lineup_for(const Standing& standing) const {
  const int seated = standing.in_play.size() + std::ranges::max(standing.fall.values);
  const auto found = std::ranges::find_if(lineups, [&](const Lineup& lineup) {
    return lineup.sides.size() == seated && !lineup.teams.any();
  });
  Lineup lineup = found != lineups.end() ? *found : lineups.front();
  lineup.sides = standing.in_play;
  return lineup;
}

std::span<const SharedProfile> every_built_in_profile() {
  static const auto profiles = [] {
    std::vector<SharedProfile> shared;
    for (Profile& profile : all_laws()) {
      profile.base = profile.id;
      profile.pattern = start_pattern;
      shared.push_back(std::make_shared<const Profile>(std::move(profile)));
    }
    return shared;
  }();
  return profiles;
}

std::span<const SharedProfile> built_in_profiles() {
  return every_built_in_profile().first(profile_count);
}

SharedProfile find_profile(std::string_view key_or_id) {
  for (const auto& profile : every_built_in_profile()) {
    if (profile->id == key_or_id || profile->key() == key_or_id) return profile;
  }
  return nullptr;
}

}  // namespace sixfold::cube
