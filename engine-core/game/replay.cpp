#include "engine-core/game/replay.hpp"

#include "engine-core/game/chess_game.hpp"

namespace sixfold::game {

Result<Step> replay(Game& game, std::string_view action) {
  return game.setup().rules.family == Family::chess ? replay_chess(game, action)
                                                    : game.play(action);
}

}  // namespace sixfold::game
