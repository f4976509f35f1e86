#pragma once

#include <algorithm>

#include "engine-core/chess/types.hpp"

namespace sixfold::chess {

constexpr int gap(int from, int to) { return from > to ? from - to : to - from; }

/// The moves that a king needs from one square to the other.
constexpr int steps(Square from, Square to) {
  return std::max(gap(file_of(from), file_of(to)), gap(rank_of(from), rank_of(to)));
}

/// The same without diagonal steps.
constexpr int straight_steps(Square from, Square to) {
  return gap(file_of(from), file_of(to)) + gap(rank_of(from), rank_of(to));
}

/// From 0 in a corner to 6 in the centre.
constexpr int centrality(Square square) {
  return std::min(file_of(square), 7 - file_of(square)) +
         std::min(rank_of(square), 7 - rank_of(square));
}

}  // namespace sixfold::chess
