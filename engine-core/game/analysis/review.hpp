#pragma once

#include <cstddef>
#include <string>
#include <utility>

#include "engine-core/chess/history.hpp"
#include "engine-core/eval/chess_batch.hpp"

namespace sixfold::analysis {

/// A `chess::shallow_search` of every position of a game, made a batch at a time, so that a long
/// one can give way to others.
class Review {
 public:
  explicit Review(chess::History history) : history_(std::move(history)) {}

  [[nodiscard]] std::size_t positions_left() const { return history_.positions().size() - ply_; }

  /// Looks at the next batch of positions.
  void advance(eval::ChessEvaluator& evaluator);

  /// The positions so far, as the JSON that the HTTP API calls `Review`.
  [[nodiscard]] std::string json() const { return R"({"positions":[)" + positions_ + "]}"; }

 private:
  chess::History history_;
  std::size_t ply_ = 0;
  std::string positions_;
};

}  // namespace sixfold::analysis
