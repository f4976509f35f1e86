#include "engine-core/cube/perft.hpp"

#include <span>
#include <vector>

namespace sixfold::cube {
namespace {

/// `lists` has a buffer for each ply but the last, whose actions are counted in bulk.
std::uint64_t count_leaves(Position& position, std::span<std::vector<Action>> lists) {
  if (lists.empty()) return position.count_actions();
  position.list_actions(lists.front());
  std::uint64_t leaves = 0;
  for (const Action action : lists.front()) {
    position.play(action);
    leaves += count_leaves(position, lists.subspan(1));
    position.undo();
  }
  return leaves;
}

}  // namespace

std::uint64_t perft(Position position, int depth) {
  if (depth <= 0) return 1;
  position.lift_round_limit();
  std::vector<std::vector<Action>> lists(depth - 1);
  return count_leaves(position, lists);
}

}  // namespace sixfold::cube
