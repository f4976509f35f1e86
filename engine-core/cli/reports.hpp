#pragma once

#include <string>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/options.hpp"
#include "engine-core/game/game.hpp"

// The JSON objects that scripts read, each on one line.
namespace sixfold::cli {

std::string game_report(const game::Game& game);

/// Of a search in the game's current position.
std::string search_report(const game::Game& game, const SearchResult& result,
                          const chess::EngineOptions& options);

}  // namespace sixfold::cli
