#include "sixfold/cube/profile.hpp"

#include <utility>

namespace sixfold::cube {
namespace {

constexpr SideSet full_table = {1, 2, 3, 4, 5, 6};
constexpr Pattern start_pattern = {pawn, queen,  king,   pawn,  //
                                   pawn, knight, knight, pawn,  //
                                   pawn, rook,   rook,   pawn,  //
                                   pawn, bishop, bishop, pawn};
constexpr std::array<int, piece_type_count> capture_points = {1, 3, 7, 4, 10, 0};

SharedProfile built_in(Profile profile) {
  profile.base = profile.id;
  profile.pattern = start_pattern;
  return std::make_shared<const Profile>(std::move(profile));
}

}  // namespace

std::span<const SharedProfile> built_in_profiles() {
  static const std::array profiles = {
      built_in({.id = "classic/1",
                .title = "Classic Six-Side",
                .lineups = {{full_table, 60},
                            {{1, 2, 3, 4, 5}, 60},
                            {{1, 2, 4, 5}, 60},
                            {{1, 3, 5}, 60},
                            {{1, 4}, 100}},
                .points = capture_points,
                .mate_points = 20,
                .reprieve_rounds = 3}),
      built_in({.id = "training/1",
                .title = "Single-Side Training",
                .mechanisms = {.solitaire = true},
                .lineups = {{{1}, no_round_limit}},
                .points = capture_points}),
      built_in({.id = "asgard/1",
                .title = "Asgard Convergence",
                .mechanisms = {.convergence = true},
                .lineups = {{full_table, 24}},
                .anchors_to_win = 12}),
      built_in({.id = "rubik/1",
                .title = "Rubik Convergence",
                .mechanisms = {.convergence = true},
                .lineups = {{full_table, 30}},
                .anchors_to_win = 12,
                .layer_turns = 3}),
      built_in({.id = "hodge/1",
                .title = "Hodge Projection Duel",
                .mechanisms = {.linked_armies = true},
                .lineups = {{{1, 2}, 100}},
                .points = capture_points,
                .mate_points = 20}),
  };
  return profiles;
}

SharedProfile find_profile(std::string_view key_or_id) {
  for (const auto& profile : built_in_profiles()) {
    if (profile->id == key_or_id || profile->key() == key_or_id) return profile;
  }
  return nullptr;
}

}  // namespace sixfold::cube
