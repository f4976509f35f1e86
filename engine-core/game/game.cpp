#include "engine-core/game/game.hpp"

#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::game {

Result<std::unique_ptr<Game>> start(const Setup& setup) {
  return setup.rules.family == Family::chess ? start_chess(setup) : start_cube(setup);
}

std::string draw_start(const Rules& rules, std::uint64_t seed) {
  return rules.family == Family::chess && rules.key == "chess960" ? draw_chess960_start(seed) : "";
}

}  // namespace sixfold::game
