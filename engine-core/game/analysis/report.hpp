#pragma once

#include <optional>
#include <string>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/openings/names.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::analysis {

/// A search of the game's position, as the JSON that the protocol's schema calls `Analysis`: its
/// lines in both forms, with their reasons and chances; its telemetry; and in chess the opening and
/// both evaluations' opinions, if they are given.
std::string report(const game::Game& game, const SearchResult& found,
                   const chess::OpeningNames& names, std::optional<chess::Opinions> opinions = {});

}  // namespace sixfold::analysis
