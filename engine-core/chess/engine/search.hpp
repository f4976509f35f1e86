#pragma once

#include "sixfold/base/search.hpp"
#include "sixfold/chess/engine/engine.hpp"

namespace sixfold::chess {

/// Giving mate in N plies scores `mate_score - N`, and being mated the negative of that.
constexpr int mate_score = 32'000;

/// Looks for the best move in the current position, which must have a legal one.
SearchResult search(const History& history, const SearchLimits& limits);

}  // namespace sixfold::chess
