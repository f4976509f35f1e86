#pragma once

#include <array>
#include <cstdint>

#include "engine-core/cube/hand/inputs.hpp"
#include "engine-core/cube/hand/values.hpp"

// The hand-written terms, in hundredths of a point. Most are what a fact will earn in rounds to
// come, and are multiplied by the `outlook`.
namespace sixfold::cube {

/// What a piece can be expected to earn by captures.
constexpr std::array<int, piece_type_count> material = {80, 240, 560, 320, 900, 0};

/// What a side loses with its place in the game, besides its pieces.
constexpr float elimination_cost = 5000;

/// What each row of the inputs is worth to its owner.
extern const std::array<std::int16_t, row::count> row_values;

/// For having this many anchors, on top of what they score.
float assembly_bonus(const Profile& profile, int anchors);

/// For a move by a side that plays alone, whose prey never runs: a share of the best capture that
/// the moved piece then aims at.
float pursuit_bonus(const Position& position, Action action);

/// For having this many pieces in the core, with so many turns left to score them in.
float core_bonus(const Lineup& lineup, int pieces, float turns_left);

/// How many rounds the game is expected to last, this one included: to its limit, or until the
/// leading team has the points of its goal.
float rounds_left(const Position& position);

/// How much is still to be earned by a side with this many turns left: 0 with none, and about 1 at
/// the start of a game.
float outlook(const Position& position, float turns_left);

}  // namespace sixfold::cube
