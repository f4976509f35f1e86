#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine-core/chess/position.hpp"
#include "engine-core/eval/chess_network.hpp"

namespace sixfold::chess {

/// Scores the positions along a line of play. A move changes few of the network's inputs, so each
/// position's sums are made from its parent's, and only when a score is asked for.
class NetworkStack {
 public:
  /// Holds lines of up to `plies` moves.
  NetworkStack(std::shared_ptr<const eval::ChessNetwork> network, std::size_t plies,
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

    std::array<Row, 2> sums;    ///< By the `Color` that looks.
    std::array<bool, 2> known;  ///< Whether those sums have been made.
    std::array<bool, 2> fresh;  ///< Whether they cannot be made from the step before.
    Kind kind;
    Placed lifted, dropped;
    Placed also_lifted, also_dropped;  ///< The victim, or the rook that castles.
  };

  void catch_up(const Board& board, Color viewer);

  std::shared_ptr<const eval::ChessNetwork> network_;
  eval::ChessKernels kernels_;
  std::vector<Step> steps_;
  std::size_t top_ = 0;
};

}  // namespace sixfold::chess
