#pragma once

#include <memory>

#include "sixfold/cube/profile.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::game {

/// The rules that a cube profile makes.
Rules cube_rules(cube::SharedProfile profile);

Result<std::unique_ptr<Game>> start_cube(const Setup& setup);

/// `game` must come from `start_cube`, and not be over.
SearchResult search_cube(const Game& game, const SearchLimits& limits);

}  // namespace sixfold::game
