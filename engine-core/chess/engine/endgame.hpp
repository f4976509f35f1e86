#pragma once

#include <optional>

#include "engine-core/chess/position.hpp"

// What both evaluations need to be told about endgames. Scores are for the side to move.
namespace sixfold::chess {

/// Mop-up evaluation, where pieces can force mate on a bare king: a score above any other
/// evaluation, which rises as the mate comes nearer.
std::optional<int> mop_up_score(const Position& position);

/// Limits an evaluation, and shrinks it if the leader has too little to force mate with.
int scale_for_endgame(const Position& position, int score);

}  // namespace sixfold::chess
