#include "engine-core/game/ai/player.hpp"

#include "engine-core/cube/engine/search.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::ai {

Result<SearchResult> Player::search(const game::Game& game, const SearchLimits& limits,
                                    const Evaluators& evaluators) {
  if (game.outcome()) return refuse(ErrorCode::game_over, "the game is over");
  if (game.setup().rules.family != game::Family::chess) {
    cube::EngineOptions options = settings_.cube;
    if (evaluators.cube) options.evaluator = evaluators.cube;
    return cube::search(game::cube_position(game), limits, options, &cube_);
  }
  if (!chess_) chess_.emplace(settings_.chess);
  return chess_->search(game::chess_history(game), limits, {.evaluator = evaluators.chess.get()});
}

bool Player::uses_network(const game::Game& game, int level) const {
  return game.setup().rules.family == game::Family::chess
             ? chess::uses_network(settings_.chess, level)
             : cube::uses_network(game::cube_position(game), level, settings_.cube);
}

void Player::new_game() {
  if (chess_) chess_->new_game();
  cube_ = cube::SearchMemory(settings_.cube_memory_bytes);
}

Result<SearchResult> search(const game::Game& game, const SearchLimits& limits) {
  return Player().search(game, limits);
}

}  // namespace sixfold::ai
