#pragma once

#include <string_view>

#include "engine-core/game/game.hpp"

namespace sixfold::diagram {

/// `Game::check` for what a person types at a board. Letter case gives way where the text names no
/// move as it stands, so "bc4" can be a bishop's; and a ruling is no move.
Result<game::Step> check_typed(const game::Game& game, std::string_view text);

}  // namespace sixfold::diagram
