#pragma once

#include <cstdint>
#include <functional>

#include "engine-core/game/game.hpp"

namespace sixfold::training {

/// Looks at a game whose last move may be a mistake, and says whether it wants more.
using Visit = std::function<Result<bool>(const game::Game&)>;

/// Plays a seeded game. In the cube it is between the AI's lower levels, with anything from a few
/// scattered pieces to six full armies, and `visit` sees every move. In chess one mistake decides,
/// so the game goes on without it: `visit` sees moves that a search of one ply likes.
Result<void> play_puzzle_game(game::Family family, std::uint64_t seed, const Visit& visit);

}  // namespace sixfold::training
