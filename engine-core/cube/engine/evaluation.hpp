#pragma once

#include "sixfold/cube/position.hpp"

namespace sixfold::cube {

/// One point, in the units of evaluation and search.
constexpr int point_value = 100;

/// What it is worth to finish ahead of every rival.
constexpr int win_value = 10'000'000;

/// Roughly what a legal action gains at once, by capture, promotion or anchor. It orders actions.
int promise(const Position& position, Action action);

/// False of an action that a side would take only to spite one rival while the others gain, such as
/// giving up an anchor. A pass is always plausible, and so is every action where there is no core.
bool plausible(const Position& position, Action action);

/// How far `side` stands ahead of its rivals. A finished game is judged by its places.
int evaluate(const Position& position, Side side);

}  // namespace sixfold::cube
