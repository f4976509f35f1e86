#pragma once

#include <set>

#include "engine-core/puzzle/finder.hpp"
#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"
#include "server/runtime/rate_limiter.hpp"
#include "server/seats/background.hpp"

namespace sixfold::server {

struct GameSearch {
  int found = 0;       ///< Puzzles, in the game that was searched.
  int games_left = 0;  ///< Of the latest, those that have not been.
};
BOOST_DESCRIBE_STRUCT(GameSearch, (), (found, games_left))

/// Makes puzzles of the clearly best moves that a player has missed in their finished games.
class OwnPuzzles {
 public:
  static constexpr int latest_games = 50;
  static constexpr std::size_t most_from_a_game = 4;
  static constexpr std::size_t most_steps = 400;  ///< Of a game. The rest is not searched.
  static constexpr std::size_t most_at_once = 8;

  OwnPuzzles(Loop& loop, db::Pool& pool, gpu::Runner& runner, int rate_scale)
      : pool_(pool), searches_({60, 5000}, rate_scale), background_(loop, runner, "puzzles", 1) {}

  /// Searches the caller's latest game that has not been, if there is one. It takes about a second.
  Awaitable<GameSearch> search_a_game(const Caller& caller, game::Family family);

 private:
  Awaitable<std::vector<puzzle::Puzzle>> missed_by(game::Side side, game::Game& game);

  db::Pool& pool_;
  RateLimiter searches_;
  std::set<std::string> searching_;  ///< Accounts.
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();
  // Only the background's one thread uses these.
  puzzle::Searcher screen_ = puzzle::own_searcher(puzzle::Effort::screen);
  puzzle::Searcher confirm_ = puzzle::own_searcher(puzzle::Effort::confirm);
  Background background_;
};

}  // namespace sixfold::server
