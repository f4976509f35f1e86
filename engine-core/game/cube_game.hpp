#pragma once

#include <memory>

#include "sixfold/cube/position.hpp"
#include "sixfold/cube/profile.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::game {

/// The rules that a cube profile makes.
Rules cube_rules(cube::SharedProfile profile);

Result<std::unique_ptr<Game>> start_cube(const Setup& setup);

/// The current position of a game that came from `start_cube`.
const cube::Position& cube_position(const Game& game);

}  // namespace sixfold::game
