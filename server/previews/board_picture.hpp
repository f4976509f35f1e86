#pragma once

#include <span>
#include <string>

#include "engine-core/game/game.hpp"

namespace sixfold::server::previews {

/// The shape that chat apps expect. The board is in the middle, so a square crop keeps it.
constexpr int picture_width = 1200;
constexpr int picture_height = 630;

/// A PNG file. `marked` cells are those of the last move.
std::string board_picture(game::Family family, std::span<const game::PieceView> pieces,
                          std::span<const int> marked = {});

/// Of the game's present position.
std::string board_picture(const game::Game& game);

}  // namespace sixfold::server::previews
