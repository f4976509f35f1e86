#pragma once

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// In thousandths, which add up to a thousand.
struct WinRate {
  int win = 0;
  int draw = 0;
  int loss = 0;

  bool operator==(const WinRate&) const = default;
};

/// How games between the engine and an equal rival end for the side to move, after a search of the
/// position has given this score. People draw far less often.
WinRate win_rate(const Position& position, int score);

}  // namespace sixfold::chess
