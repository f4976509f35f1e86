#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine-core/game/game.hpp"

namespace sixfold::game {

/// A game of the chess family as PGN. The Result, Variant, SetUp, FEN and Termination tags come
/// from the game. `clocks_ms` may give the mover's time left after each move, from the first on,
/// and `comments` a remark on each.
std::string write_pgn(const Game& game,
                      const std::vector<std::pair<std::string, std::string>>& tags = {},
                      std::span<const std::int64_t> clocks_ms = {},
                      std::span<const std::string> comments = {});

}  // namespace sixfold::game
