#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine-core/eval/chess_batch.hpp"
#include "engine-core/eval/cube_batch.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::analysis {

/// Nodes and not time, so that a game gets the same review on every machine. In the cube they are
/// the network's evaluations, or as much work by the hand-written search.
struct ReviewBudget {
  std::uint64_t position_nodes = 0;
  std::uint64_t game_nodes = 0;  ///< A long game gets less for each position.
};

/// Some five seconds of one core, for a game of ordinary length.
ReviewBudget usual_budget(game::Family family);

/// Searches each position of a game in turn, and judges the action that was played there. In the
/// cube every step leads to a position; in chess the ruling that ends a game does not.
class Review {
 public:
  /// It rises whenever a stored review should be made again.
  static constexpr int version = 2;

  /// It copies the game, and takes the memory for a search only when it advances.
  Review(const game::Game& game, ReviewBudget budget);
  Review(Review&& other) noexcept;
  Review& operator=(Review&& other) noexcept;
  ~Review();

  [[nodiscard]] std::size_t positions_left() const;

  /// Whether it uses the cube's network. If not, a position is one step.
  [[nodiscard]] bool gives_batches() const;

  /// Goes on with the first position that is left: to the next batch, which must have its results
  /// before the next call, or to that position's end. `chess` ranks a chess position's moves;
  /// without it the built-in network does, on this thread.
  std::optional<eval::CubeBatch> advance(eval::ChessEvaluator* chess = nullptr);

  /// The positions so far, as the JSON that the HTTP API calls `Review`.
  [[nodiscard]] std::string json() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::analysis
