#pragma once

#include "engine-core/cube/profile.hpp"
#include "engine-core/game/chess_view.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::puzzle {

/// What the side's own pieces are worth, less all others, in the game's own points.
inline int material_lead(const game::Game& game, game::Side side) {
  const auto& profile = game.setup().rules.profile;
  int lead = 0;
  for (const game::PieceView& piece : game.view().pieces) {
    const cube::PieceType type = *cube::type_of_letter(piece.type);
    const int value = profile ? profile->points[type] : game::material_points[type];
    lead += piece.side == side ? value : -value;
  }
  return lead;
}

}  // namespace sixfold::puzzle
