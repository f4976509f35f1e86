#pragma once

#include <memory>

#include "engine-core/cube/position.hpp"
#include "engine-core/cube/profile.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::game {

/// The rules that a cube profile makes.
Rules cube_rules(cube::SharedProfile profile);

Result<std::unique_ptr<Game>> start_cube(const Setup& setup);

/// A game from the same position with the turn given to `side`, for a waiting player to plan in.
/// A side that would be mated has nothing to plan.
Result<std::unique_ptr<Game>> as_if_to_move(const Game& game, Side side);

/// The current position of a game that came from `start_cube`.
const cube::Position& cube_position(const Game& game);

}  // namespace sixfold::game
