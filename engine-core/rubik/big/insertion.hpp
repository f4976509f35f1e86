#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine-core/rubik/big/insertion_points.hpp"
#include "engine-core/rubik/big/progress_meter.hpp"
#include "engine-core/rubik/big/skeleton.hpp"

namespace sixfold::rubik::big {

// A commutator that cycles three pieces takes 8 moves on its own. But if a skeleton already has
// F 2R F', wrapping it as 3R F 2R F' 3R' cycles three centres for 2 moves. Each wrap adds slices
// that later wraps can use, so the longer the sequence, the cheaper a piece.

/// One pass over all families.
struct Round {
  /// The most to pay for a piece, in hundredths of a move.
  int piece_price;
  int max_cost;  ///< The most moves that one wrap may add.
  int width;     ///< The sets of insertions kept for each number of misplaced pieces.
  /// Up to this much chance is added to each price, so that rounds can leave a local best.
  int noise = 0;
  int spacing = 1;  ///< As in `CostLimit`.
};

/// The price of a round that leaves no piece misplaced.
inline constexpr int any_price = 10'000;

/// Inserts commutators into each skeleton, round by round, and gives the shortest result. After a
/// round with `any_price` each family of its cube shows what it wants, which an even permutation
/// must be able to bring about. If cancelled, it leaves the work unfinished.
Moves best_completion(std::span<const Skeleton> skeletons,
                      const std::function<std::vector<Family>(const Cube&)>& families_of,
                      std::span<const Round> rounds, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
