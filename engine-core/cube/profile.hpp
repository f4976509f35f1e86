#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sixfold/cube/geometry.hpp"
#include "sixfold/cube/piece.hpp"

namespace sixfold::cube {

constexpr int no_round_limit = 0;
constexpr int min_round_limit = 10;
constexpr int max_round_limit = 500;

constexpr bool is_round_limit(int rounds) {
  return rounds == no_round_limit || (rounds >= min_round_limit && rounds <= max_round_limit);
}

/// The parts of the laws that a profile can switch on. With none, the laws are Classic's.
struct Mechanisms {
  /// The core with its stacks, targets and anchors, knockback, reserves and a free pass. They take
  /// the place of check, promotion and points for captures.
  bool convergence = false;
  /// Sides 1 and 2 each command three allied armies, which move as one.
  bool linked_armies = false;
  /// One side plays alone, among pieces that never move, and needs no king.
  bool solitaire = false;

  [[nodiscard]] constexpr bool has_check() const { return !convergence; }
  [[nodiscard]] constexpr bool needs_king() const { return has_check() && !solitaire; }
  [[nodiscard]] constexpr bool has_promotion() const { return !convergence; }

  /// The distance in turn order between one side's armies. Each side commands `side`,
  /// `side + army_stride()` and so on, and `carried` by that many steps maps one to the next.
  [[nodiscard]] constexpr int army_stride() const { return linked_armies ? 2 : side_count; }
  [[nodiscard]] constexpr Side commander(Side army) const {
    return linked_armies ? 2 - army % 2 : army;
  }

  /// A game goes on while this many sides are in play.
  [[nodiscard]] constexpr int fewest_sides() const { return solitaire ? 1 : 2; }

  bool operator==(const Mechanisms&) const = default;
};

/// A choice of sides in play, with its default round limit.
struct Lineup {
  SideSet sides;
  int rounds = no_round_limit;

  bool operator==(const Lineup&) const = default;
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
  std::array<int, piece_type_count> points{};  ///< What the capture of each type scores.
  int mate_points = 0;
  int reprieve_rounds = 0;
  int anchors_to_win = 0;
  int layer_turns = 0;  ///< For each side and game.

  /// The id up to its slash.
  [[nodiscard]] std::string_view key() const {
    return std::string_view(id).substr(0, id.find('/'));
  }

  bool operator==(const Profile&) const = default;
};

using SharedProfile = std::shared_ptr<const Profile>;

/// classic, training, asgard, rubik and hodge.
std::span<const SharedProfile> built_in_profiles();

/// The built-in profile with this key or id, or null.
SharedProfile find_profile(std::string_view key_or_id);

}  // namespace sixfold::cube
