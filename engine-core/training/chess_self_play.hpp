#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/training/chess_sample.hpp"

namespace sixfold::training {

/// Searches a position, and gives several lines.
using Teacher = std::function<Result<SearchResult>(const chess::History&)>;

/// Lets the teacher play a game against itself, and returns the labelled positions.
///
/// Labels are the cost of training, so each search gives several. A line's score is the value of
/// the quiet position at its end, and the game goes on along the whole of one good line.
Result<std::vector<ChessSample>> play_game(const Teacher& teacher, std::uint64_t seed);

}  // namespace sixfold::training
