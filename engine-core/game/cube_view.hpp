#pragma once

#include <span>

#include "engine-core/cube/position.hpp"
#include "engine-core/game/view.hpp"

namespace sixfold::game {

View cube_view(const cube::Position& position, std::span<const Side> seats);

/// The same of a layout that may break the laws. The board holds its pieces.
View cube_view(const cube::Profile& profile, const cube::Layout& layout, const cube::Board& board,
               const cube::Lineup& lineup, std::span<const Side> seats);

ActionView cube_action_view(const cube::Profile& profile, cube::Action action, bool capture);

}  // namespace sixfold::game
