#pragma once

#include <string_view>

#include "engine-core/game/game.hpp"

namespace sixfold {

enum class AiClaim { none, instead_of_move, after_move };

/// When an AI seat claims a draw, given the action and the score that its search has found. It does
/// so unless it leads a person: two engines may each believe themselves ahead, and would play on.
inline AiClaim ai_claim(const game::Game& game, std::string_view action, int score, bool ai_only) {
  if (game.setup().rules.family != game::Family::chess || (score > 0 && !ai_only)) {
    return AiClaim::none;
  }
  if (game.claim()) return AiClaim::instead_of_move;
  // The engine counts such a move as a draw, so the rival must not get the chance to play on.
  const auto after = game.clone();
  return after->play(action) && after->claim() ? AiClaim::after_move : AiClaim::none;
}

}  // namespace sixfold
