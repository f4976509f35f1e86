#pragma once

#include <array>

#include "engine-core/chess/position.hpp"
#include "engine-core/game/rules.hpp"
#include "engine-core/game/view.hpp"

// Chess in the terms that the game interface has for all rules.
namespace sixfold::game {

/// By `chess::PieceType`.
constexpr std::array<int, 6> material_points{1, 3, 3, 5, 9, 0};

constexpr Side side_of(chess::Color color) { return color + 1; }
constexpr chess::Color color_of(Side side) { return side == 1 ? chess::white : chess::black; }

inline chess::Variant variant_of(const Rules& rules) {
  return rules.key == "chess960" ? chess::Variant::chess960 : chess::Variant::standard;
}

/// The set-up may have `problems`. Both sides are shown as in play.
View chess_view(const chess::Setup& setup);

ActionView chess_action_view(const chess::Position& position, chess::Move move);

}  // namespace sixfold::game
