#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine-core/chess/engine/options.hpp"
#include "engine-core/training/chess_sample.hpp"

namespace sixfold::training {

/// Scores a quiet position for the side to move.
using Teacher = std::function<int(const chess::Position&)>;

/// Lets the engine play games against itself at about a hundred nodes a search, and draws samples
/// from the quiet positions that its searches evaluate: those are what a network is asked about.
/// The seed decides the games.
std::vector<ChessSample> play_games(const chess::EngineOptions& options, const Teacher& teacher,
                                    std::size_t samples, std::uint64_t seed);

}  // namespace sixfold::training
