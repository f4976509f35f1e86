#pragma once

#include <span>
#include <vector>

#include "engine-core/chess/position.hpp"
#include "engine-core/eval/chess_batch.hpp"

namespace sixfold::chess {

eval::ChessBoard network_board(const Position& position);

/// One ply and a narrow quiescence search. Scores are for the side to move, as in score.hpp. It
/// sees a hanging piece and a mate in one, but no combination and no repetition.
struct ShallowResult {
  struct ScoredMove {
    Move move;
    int score = 0;
  };

  int network = 0;                ///< The network's static evaluation.
  int score = 0;                  ///< Of the best move, or of the mate or stalemate.
  std::vector<ScoredMove> moves;  ///< Best first.
};

/// No line depends on another's score, so all of them go to the evaluator as one batch: some 100
/// boards for each position, and at most 30 for each of its moves.
std::vector<ShallowResult> shallow_search(std::span<const Position> positions,
                                          eval::ChessEvaluator& evaluator);

}  // namespace sixfold::chess
