#pragma once

#include <string>

#include "sixfold/base/search.hpp"
#include "sixfold/chess/openings/names.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::analysis {

/// A search of the game's position, as the JSON that the protocol's schema calls `Analysis`: its
/// lines in both forms and its telemetry, and in chess the opening and both evaluations' opinions.
std::string report(const game::Game& game, const SearchResult& found,
                   const chess::OpeningNames& names);

}  // namespace sixfold::analysis
