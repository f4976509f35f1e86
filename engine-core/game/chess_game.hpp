#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "sixfold/chess/history.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::game {

/// Starts a game of the rules "chess" or "chess960". Both begin from the standard array by default.
Result<std::unique_ptr<Game>> start_chess(const Setup& setup);

/// The positions and moves of a game that came from `start_chess`.
const chess::History& chess_history(const Game& game);

/// The FEN of one of the 960 start positions.
std::string draw_chess960_start(std::uint64_t seed);

}  // namespace sixfold::game
