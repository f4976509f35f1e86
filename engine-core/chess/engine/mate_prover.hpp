#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "sixfold/chess/position.hpp"

namespace sixfold::chess {

/// Finds short mates by trying every move. The main search can miss one that rests on zugzwang or
/// on an unlikely quiet move, as those of composed problems do.
class MateProver {
 public:
  /// `should_stop` is asked once in some thousand nodes.
  explicit MateProver(std::function<bool()> should_stop) : should_stop_(std::move(should_stop)) {}

  /// A line that starts with one of `first_moves` and forces mate within `moves` moves, against the
  /// longest defence. Empty if there is none, or if the prover was stopped.
  std::vector<Move> prove(const Position& position, std::span<const Move> first_moves, int moves);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  Move mating_move(const Position& position, std::span<const Move> candidates, int moves);
  Move mating_move(const Position& position, int moves);
  bool is_lost(const Position& position, int moves);

  std::function<bool()> should_stop_;
  bool stopped_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace sixfold::chess
