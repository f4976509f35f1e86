#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/cube/geometry.hpp"
#include "engine-core/cube/lineup.hpp"
#include "engine-core/cube/piece.hpp"
#include "engine-core/cube/standing.hpp"

namespace sixfold::cube {

/// The parts of the laws that a profile can switch on. With none, they are classic/1's.
struct Mechanisms {
  /// The core with its stacks, targets and anchors, knockback, reserves and a free pass. They take
  /// the place of check and promotion.
  bool convergence = false;
  /// Sides 1 and 2 each command three allied armies, which move as one.
  bool linked_armies = false;
  /// One side plays alone, among pieces that never move, and needs no king.
  bool solitaire = false;
  /// A mated side stays in play, and spends its turn on taking its king home.
  bool retreat = false;

  [[nodiscard]] constexpr bool has_check() const { return !convergence; }
  [[nodiscard]] constexpr bool needs_king() const { return has_check() && !solitaire; }
  [[nodiscard]] constexpr bool has_promotion() const { return !convergence; }

  /// The distance in turn order between one side's armies. Each side commands `side`,
  /// `side + army_stride()` and so on, and `carried` by that many steps maps one to the next.
  [[nodiscard]] constexpr int army_stride() const { return linked_armies ? 2 : side_count; }
  [[nodiscard]] constexpr Side commander(Side army) const {
    return linked_armies ? 2 - army % 2 : army;
  }

  /// A game goes on while this many teams are in play.
  [[nodiscard]] constexpr int fewest_teams() const { return solitaire ? 1 : 2; }

  bool operator==(const Mechanisms&) const = default;
};

/// What stands on each home slot at the start, in slot order.
using Pattern = std::array<std::optional<PieceType>, slot_count>;

/// A set of cube-chess laws: which mechanisms are on, and their parameters.
struct Profile {
  std::string id;  ///< Such as "classic/1".
  std::string title;
  std::string base;  ///< The id of the built-in profile that gave the mechanisms and lineups.
  Mechanisms mechanisms;
  std::vector<Lineup> lineups;  ///< The default comes first.
  Pattern pattern;
  /// What the capture of each type scores, and landing on it in a stack.
  std::array<int, piece_type_count> points{};
  int mate_points = 0;
  int reprieve_rounds = 0;
  int anchors_to_win = 0;
  int layer_turns = 0;      ///< For each side and game.
  int layer_turn_cost = 0;  ///< In points, which the side must have.

  /// The sides that are in play, without teams, and with the numbers of the line-up
  /// that has as many sides as have taken part.
  [[nodiscard]] Lineup lineup_for(const Standing& standing) const;

  /// The id up to its slash.
  [[nodiscard]] std::string_view key() const {
    return std::string_view(id).substr(0, id.find('/'));
  }

  bool operator==(const Profile&) const = default;
};

using SharedProfile = std::shared_ptr<const Profile>;

/// classic, training, asgard, rubik and hodge, each in its latest version.
std::span<const SharedProfile> built_in_profiles();

/// Those, and then their earlier versions.
std::span<const SharedProfile> every_built_in_profile();

/// The built-in profile with this id, or the latest with this key; or null.
SharedProfile find_profile(std::string_view key_or_id);

}  // namespace sixfold::cube
