#pragma once

#include <string>

#include "engine-core/base/search.hpp"
#include "engine-core/game/analysis/effects.hpp"

// Why an action is good or bad, in a phrase whose subject is the action and in which "your" is the
// side that takes it. The rules establish each claim, except a mate in several moves, which a
// search has proved. A phrase is empty where there is nothing certain to say.
//
// A line's first action must be legal in the game's position.
namespace sixfold::analysis {

/// What the line's first action achieves: "takes a bishop and is safe there".
std::string reason_for(const game::Game& game, const SearchLine& line);

/// What `reason_for` would choose among for a legal action, the weightiest first.
std::vector<Topic> topics_of(const game::Game& game, std::string_view action);

/// What the first action of `played` allows or misses, and that of `best` does not: "leaves your
/// queen to North's knight on e4.L3".
std::string reason_against(const game::Game& game, const SearchLine& played,
                           const SearchLine& best);

}  // namespace sixfold::analysis
