#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine-core/chess/position.hpp"
#include "engine-core/eval/chess_network.hpp"

namespace sixfold::chess {

/// The NNUE accumulators along a line of play. A move changes few of the network's inputs, so each
/// accumulator is updated from its parent's, and lazily: only when a score is asked for.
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
  using Row = eval::ChessNetwork::Row;

  struct Placed {
    Piece piece;
    Square square;
  };

  struct Step {
    enum Kind : std::uint8_t { quiet, capture, castling };

    std::array<Row, 2> accumulators;    ///< By perspective.
    std::array<bool, 2> computed;       ///< Whether that accumulator is up to date.
    std::array<bool, 2> needs_refresh;  ///< Whether the parent's is of no use to it.
    Kind kind;
    Placed removed, added;
    Placed also_removed, also_added;  ///< The victim, or the rook that castles.
  };

  void update(const Board& board, Color side);

  std::shared_ptr<const eval::ChessNetwork> network_;
  eval::ChessKernels kernels_;
  std::vector<Step> steps_;
  std::size_t top_ = 0;
};

}  // namespace sixfold::chess
