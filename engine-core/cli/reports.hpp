#pragma once

#include <string>

#include "sixfold/base/search.hpp"
#include "sixfold/game/game.hpp"

// The JSON objects that scripts read, each on one line.
namespace sixfold::cli {

std::string game_report(const game::Game& game);
std::string search_report(const SearchResult& result);

}  // namespace sixfold::cli
