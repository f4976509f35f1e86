#pragma once

#include <string>
#include <vector>

#include "engine-core/cube/position.hpp"

namespace sixfold::game {

/// What a newcomer must know of a game's laws, in its own numbers: three sentences, on what scores,
/// what happens to pieces and how it ends; and then one for teams, linked armies or layer turns.
std::vector<std::string> laws_in_brief(const cube::Position& position);

}  // namespace sixfold::game
