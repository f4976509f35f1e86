#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine-core/base/search.hpp"
#include "engine-core/puzzle/puzzle.hpp"

// A move is clearly best if it mates, or if it wins and the next best falls far short of it: in
// chess by 25 points of a hundred in the chance to win, and in the cube by 3 of the game's points.
namespace sixfold::puzzle {

/// Gives the two best lines in a game's position.
using Searcher = std::function<Result<SearchResult>(const game::Game&)>;

enum class Effort { screen, confirm };

/// Sixfold's own engines, limited by nodes. To confirm takes some 30 times as long as to screen.
Searcher own_searcher(Effort effort);

/// The puzzle that the game's last move has set, if it has, without its labels. Its line goes on,
/// by clearly best moves alone, until it has mated or has gained material that the reply cannot
/// take back. Among more than two sides nothing is forced, so there it is one move.
Result<std::optional<Puzzle>> propose(const game::Game& game, const Searcher& search);

/// Whether this search too finds each of the solver's moves clearly best.
Result<bool> confirm(const Puzzle& puzzle, const Searcher& search);

}  // namespace sixfold::puzzle
