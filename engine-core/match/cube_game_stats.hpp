#pragma once

#include <array>

#include "engine-core/game/game.hpp"

namespace sixfold::match {

/// The round at whose start the queens are counted.
constexpr int queen_count_round = 8;

/// How a cube game went, or the sum over several. Thirds are of the actions after the opening.
struct CubeGameStats {
  using ByThird = std::array<int, 3>;

  /// The share of the win that went to whoever led once half the rounds were over. Leaders that
  /// were level count equally.
  double half_time_leader_wins = 0;
  int lead_changes = 0;  ///< From the end of one round to that of a later one, ties aside.
  int queens = 0;  ///< On the board or in reserve, in `queen_count_round` or at an earlier end.
  int mates = 0;   ///< That a side has survived by a retreat.
  ByThird captures{};
  int covers = 0;          ///< Landings on a rival's piece in a stack.
  int anchors_broken = 0;  ///< By a rival's action.
  ByThird layer_turns{};
  int layer_turns_unused = 0;

  CubeGameStats& operator+=(const CubeGameStats& other);
};

/// Of a finished game of cube chess, whose last action was in round `rounds`.
CubeGameStats cube_stats_of(const game::Game& game, std::size_t opening_plies, int rounds);

}  // namespace sixfold::match
