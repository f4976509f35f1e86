#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine-core/chess/history.hpp"

namespace sixfold::chess {

/// Finds short mates by trying every move. The main search can miss one that rests on zugzwang or
/// on an unlikely quiet move, as those of composed problems do.
class MateProver {
 public:
  /// `should_stop` is asked once in some thousand nodes.
  MateProver(const History& game, std::function<bool()> should_stop);

  /// A line that starts with one of `first_moves` and forces mate within `moves` moves, against the
  /// longest defence and with no draw to claim on the way. Empty if there is none, or if the prover
  /// was stopped.
  std::vector<Move> prove(std::span<const Move> first_moves, int moves);

 private:
  Move mating_move(const Position& position, std::span<const Move> candidates, int moves);
  Move mating_move(const Position& position, int moves);
  bool is_lost(const Position& position, int moves);

  [[nodiscard]] bool claimable(const Position& position) const;

  Position root_;
  std::vector<std::uint64_t> seen_twice_;  ///< The hashes of such positions of the game.
  std::function<bool()> should_stop_;
  bool stopped_ = false;
  std::uint64_t nodes_ = 0;
};

}  // namespace sixfold::chess
