#pragma once

#include <string_view>

#include "engine-core/game/game.hpp"

namespace sixfold::game {

/// Plays a step of a stored record. `Game::play` judges a flag or an absence in chess by a search;
/// this takes it as it was recorded, so that a result stands whatever a search would find today.
Result<Step> replay(Game& game, std::string_view action);

}  // namespace sixfold::game
