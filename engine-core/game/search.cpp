#include "sixfold/game/chess_game.hpp"
#include "sixfold/game/cube_game.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::game {

Result<SearchResult> search(const Game& game, const SearchLimits& limits) {
  if (game.outcome()) return refuse(ErrorCode::game_over, "the game is over");
  return game.setup().rules.family == Family::chess ? search_chess(game, limits)
                                                    : search_cube(game, limits);
}

}  // namespace sixfold::game
