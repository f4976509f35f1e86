#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine-core/chess/history.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::game {

/// The rules that a game from this set-up is played by: its own, except that "chess" gives way to
/// "chess960" where the castling rights of the position need that.
Rules rules_for(const Setup& setup);

/// Starts a game of the rules "chess" or "chess960", as `rules_for` chooses. Both begin from the
/// standard array by default.
Result<std::unique_ptr<Game>> start_chess(const Setup& setup);

/// `replay`, for a game that came from `start_chess`.
Result<Step> replay_chess(Game& game, std::string_view action);

/// The positions and moves of a game that came from `start_chess`.
const chess::History& chess_history(const Game& game);

/// The FEN of one of the 960 start positions.
std::string draw_chess960_start(std::uint64_t seed);

}  // namespace sixfold::game
