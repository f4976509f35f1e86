#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine-core/chess/position.hpp"
#include "engine-core/eval/chess_network.hpp"

namespace sixfold::chess {

/// The NNUE accumulators along a line of play. A move changes few of the network's inputs, so each
/// accumulator is updated from its parent's, and lazily: only when a score is asked for. A king
/// that changes its side's view changes every input, so that accumulator is refreshed from the last
/// one with the same view.
class AccumulatorStack {
 public:
  /// Holds lines of up to `plies` moves.
  AccumulatorStack(std::shared_ptr<const eval::ChessNetwork> network, std::size_t plies,
                   const eval::ChessKernels& kernels = eval::ChessKernels::fastest());

  /// Begins a line at any position.
  void reset();

  /// Follows a legal move from the line's last position. A null move needs no push.
  void push(const Position& before, Move move);
  void pop() { --top_; }

  /// For the side to move in the line's last position.
  int score(const Position& position);

 private:
  using Block = eval::ChessNetwork::Block;
  using View = eval::ChessNetwork::View;

  struct Placed {
    Piece piece;
    Square square;
  };

  struct Step {
    enum Kind : std::uint8_t { quiet, capture, castling };

    std::array<bool, 2> computed;       ///< By side: whether its accumulator is up to date.
    std::array<bool, 2> needs_refresh;  ///< Whether the parent's is of no use to it.
    Kind kind;
    Placed removed, added;
    Placed also_removed, also_added;  ///< The victim, or the rook that castles.
  };

  void update(const Board& board, Color side);
  void refresh(const Board& board, Color side, View view);
  Block* accumulator(std::size_t step, Color side) {
    return &accumulators_[(2 * step + side) * network_->blocks];
  }

  std::shared_ptr<const eval::ChessNetwork> network_;
  eval::ChessKernels kernels_;
  std::vector<Step> steps_;
  std::size_t top_ = 0;
  std::vector<Block> accumulators_;  ///< By step and side.
  /// The refresh cache, by bucket, mirroring and side: a board and its accumulator.
  std::vector<Board> cached_boards_;
  std::vector<Block> cached_sums_;
};

}  // namespace sixfold::chess
