#pragma once

#include <string>

#include "sixfold/chess/history.hpp"
#include "sixfold/eval/chess_batch.hpp"

namespace sixfold::analysis {

/// A `chess::glance` at every position of a game, as the JSON that the HTTP API calls `Review`.
std::string review(const chess::History& history, eval::ChessEvaluator& evaluator);

}  // namespace sixfold::analysis
