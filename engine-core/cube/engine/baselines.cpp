#include "engine-core/cube/engine/baselines.hpp"

#include <algorithm>

namespace sixfold::cube {
namespace {

/// How well an action suits the strategy. Only those that suit it best are considered.
int suitability(Method method, const Position& position, Action action) {
  const auto at_home = [&](Cell cell) {
    return position.board().tables().advance(position.turn(), cell) == 0;
  };
  const bool moves = action.moves_piece();
  const bool ends_home = !moves || at_home(action.to());
  const bool takes = moves && position.board().rivals(position.turn()).contains(action.to());
  switch (method) {
    case Method::grab:
      return position.prize(action);
    case Method::stay_home:
      return ends_home ? 1 : 0;
    case Method::snipe:
      return ends_home || takes ? 1 : 0;
    case Method::sit: {
      if (!moves) return 1;
      const bool room = position.profile().mechanisms.convergence ||
                        position.income(position.turn()) < position.lineup().core_points;
      if (in_core(action.from())) return 0;
      if (room && in_core(action.to())) return 2;
      return takes ? 0 : 1;
    }
    case Method::spin:
      return action.kind() == Action::Kind::layer_turn ? 1 : 0;
    default:
      return 0;
  }
}

}  // namespace

std::vector<Action> allowed_actions(Method method, const Position& position) {
  std::vector<Action> actions = position.actions();
  if (method < Method::grab) return actions;
  const auto suits = [&](Action action) { return suitability(method, position, action); };
  const int best = suits(std::ranges::max(actions, {}, suits));
  std::erase_if(actions, [&](Action action) { return suits(action) != best; });
  return actions;
}

}  // namespace sixfold::cube
