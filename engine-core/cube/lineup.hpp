#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine-core/cube/teams.hpp"

namespace sixfold::cube {

constexpr int no_round_limit = 0;
constexpr int min_round_limit = 10;
constexpr int max_round_limit = 500;

constexpr bool is_round_limit(int rounds) {
  return rounds == no_round_limit || (rounds >= min_round_limit && rounds <= max_round_limit);
}

constexpr int no_goal = 0;
constexpr int max_goal = 9999;

/// Who plays, with whom, for what income, and until when.
struct Lineup {
  SideSet sides;
  int rounds = no_round_limit;
  int goal = no_goal;   ///< The game ends with the round in which a team has this many points.
  int core_points = 0;  ///< How many of its pieces in the core score after each of a side's turns.
  Teams teams;

  /// Reads the sides and teams of "135" or "14v25v36", in any order.
  static std::optional<Lineup> parse(std::string_view text);
  [[nodiscard]] std::string text() const;

  [[nodiscard]] bool same_seats(const Lineup& other) const {
    return sides == other.sides && teams == other.teams;
  }

  bool operator==(const Lineup&) const = default;
};

}  // namespace sixfold::cube
