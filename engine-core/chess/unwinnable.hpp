#pragma once

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// The work after which `is_unwinnable` gives up, in moves tried.
constexpr int unwinnable_budget = 50'000;

/// True only if no series of legal moves lets `winner` give mate (FIDE Laws, article 6.9). False
/// if there is one, or if the budget did not suffice to tell. The answer is the same on every
/// machine.
bool is_unwinnable(const Position& position, Color winner, int budget = unwinnable_budget);

}  // namespace sixfold::chess
