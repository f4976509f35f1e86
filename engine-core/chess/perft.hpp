#pragma once

#include <cstdint>

#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {

/// The number of sequences of `depth` legal moves. It uses one thread and no hash table, and counts
/// the last move of each sequence without making it.
std::uint64_t perft(const Position& position, int depth,
                    Instructions instructions = Instructions::fastest);

}  // namespace sixfold::chess
