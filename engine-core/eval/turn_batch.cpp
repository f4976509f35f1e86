#include "engine-core/eval/turn_batch.hpp"

#include <algorithm>
#include <string>

namespace sixfold::eval {

Result<void> check(const TurnBatch& batch) {
  const auto bad = [](const std::string& cause) { return refuse(ErrorCode::invalid_setup, cause); };
  const int edge = batch.shape.edge;
  if (batch.shape.kind == TurnShape::Kind::board && edge != TurnShape::board_edge) {
    return bad("a board has an edge of 8, not " + std::to_string(edge));
  }
  if (edge < TurnShape::least_rubik || edge > TurnShape::most_rubik) {
    return bad("a Rubik cube has an edge of 2 to 32, not " + std::to_string(edge));
  }
  if (batch.states.size() % batch.shape.stride() != 0) {
    return bad("the states are no multiple of " + std::to_string(batch.shape.stride()) + " bytes");
  }
  // The first test keeps the product from wrapping round.
  if ((batch.size() > 0 && batch.length > batch.turns.size()) ||
      batch.turns.size() != batch.size() * batch.length) {
    return bad("the states need " + std::to_string(batch.size() * batch.length) + " turns, not " +
               std::to_string(batch.turns.size()));
  }
  const auto wrong = std::ranges::find_if(batch.turns, [edge](Turn turn) {
    return turn.axis > 2 || turn.layer >= edge || turn.quarters > 3;
  });
  if (wrong == batch.turns.end()) return {};
  return bad("there is no turn of axis " + std::to_string(wrong->axis) + ", layer " +
             std::to_string(wrong->layer) + " by " + std::to_string(wrong->quarters) + " quarters");
}

}  // namespace sixfold::eval
