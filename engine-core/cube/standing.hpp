#pragma once

#include <cstdint>

#include "engine-core/cube/lineup.hpp"

namespace sixfold::cube {

/// Why a game is over, if it is.
enum class Ending : std::uint8_t { none, last_standing, assembly, round_limit, agreement, goal };

/// All of a position but its pieces.
struct Standing {
  Side turn = 1;
  int round = 1;
  SideSet in_play;
  PerSide<int> points;         ///< What each side has scored itself.
  PerSide<std::uint8_t> fall;  ///< 1 for the first side eliminated, and so on; else 0.
  PerSide<std::uint8_t> layer_turns;
  Ending ending = Ending::none;

  /// Takes a side out of play, as the latest to fall.
  void eliminate(Side side);

  /// The points of the side's team.
  [[nodiscard]] int score(Side side, const Teams& teams) const;

  /// Whether a team in play has the points of the line-up's goal.
  [[nodiscard]] bool at_goal(const Lineup& lineup) const;
  /// Whether the game ends with this round, as things stand.
  [[nodiscard]] bool last_round(const Lineup& lineup) const {
    return ending == Ending::none && (round == lineup.rounds || at_goal(lineup));
  }

  /// The places of the sides' teams as they stand; 0 for a side that is neither in play nor
  /// eliminated.
  [[nodiscard]] PerSide<int> places(const Teams& teams = {}) const;

  /// Of what the position text shows, which leaves out the ending.
  [[nodiscard]] std::uint64_t hash() const;

  bool operator==(const Standing&) const = default;
};

}  // namespace sixfold::cube
