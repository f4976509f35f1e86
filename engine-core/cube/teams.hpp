#pragma once

#include <initializer_list>

#include "engine-core/cube/side.hpp"

namespace sixfold::cube {

/// Which sides are allies. A side that has none is a team of its own.
class Teams {
 public:
  constexpr Teams() = default;
  constexpr Teams(std::initializer_list<SideSet> teams) {
    for (const SideSet team : teams) join(team);
  }

  constexpr void join(SideSet team) {
    for (const Side side : all_sides) {
      if (team.contains(side)) firsts_[side] = team.next_after(side_count);
    }
  }

  /// A team goes by its first side.
  [[nodiscard]] constexpr Side of(Side side) const { return firsts_[side]; }
  [[nodiscard]] constexpr bool together(Side one, Side other) const { return of(one) == of(other); }
  [[nodiscard]] constexpr bool any() const { return *this != Teams(); }

  /// The side with its allies.
  [[nodiscard]] constexpr SideSet members(Side side) const {
    SideSet found;
    for (const Side other : all_sides) {
      if (together(side, other)) found.insert(other);
    }
    return found;
  }

  /// The teams that these sides belong to.
  [[nodiscard]] constexpr SideSet among(SideSet sides) const {
    SideSet found;
    for (const Side side : all_sides) {
      if (sides.contains(side)) found.insert(of(side));
    }
    return found;
  }

  bool operator==(const Teams&) const = default;

 private:
  PerSide<Side> firsts_{all_sides};
};

}  // namespace sixfold::cube
