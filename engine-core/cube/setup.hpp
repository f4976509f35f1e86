#pragma once

#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/cube/layout.hpp"
#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

constexpr int max_pieces = 128;

/// The highest round number and points that a set-up may have, which keeps sums from overflowing.
constexpr int max_tally = 1'000'000'000;

/// Makes a position of a layout, with the line-up's teams, round limit and goal; or lists all that
/// is wrong with it. Under laws without retreat, a side to move that stands mated is eliminated, as
/// it would be in play, if two sides are left without it.
Result<Position> set_up(SharedProfile profile, const Layout& layout, const Lineup& lineup);

/// The same without teams, and with the profile's goal for that many sides.
Result<Position> set_up(SharedProfile profile, const Layout& layout,
                        int round_limit = no_round_limit);

/// Reads position text as far as its syntax, or lists what cannot be read.
Result<Layout> read_layout(std::string_view text);

/// `read_layout`, then `set_up`.
Result<Position> read_position(SharedProfile profile, std::string_view text,
                               int round_limit = no_round_limit);

/// Adds to `problems` whatever keeps a profile's start pattern from making a fair, winnable game.
void check_start(const Profile& profile, Problems& problems);

}  // namespace sixfold::cube
