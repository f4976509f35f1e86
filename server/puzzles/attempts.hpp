#pragma once

#include "server/puzzles/collection.hpp"
#include "server/ratings/glicko.hpp"
#include "server/ratings/results.hpp"

// What an account has tried, and the rating and streaks that follow from it.
namespace sixfold::server::puzzles {

struct Standing {
  Rating rating;
  std::int64_t last_attempt = 0;  ///< The id of the one that gave the rating.
};

Standing standing_of(db::Connection& db, const std::string& account_id, game::Family game);

/// Only the first at a puzzle counts.
struct Attempt {
  bool solved = false;
  std::optional<RatingChange> rating;  ///< None for a player's own puzzle.
};
BOOST_DESCRIBE_STRUCT(Attempt, (), (solved, rating))

std::optional<Attempt> find_attempt(db::Connection& db, const std::string& account_id,
                                    const std::string& puzzle_id);

/// Gives the attempt that counts, which may be an earlier one.
Attempt record_attempt(db::Connection& db, const std::string& account_id,
                       const StoredPuzzle& stored, bool solved);

struct Tally {
  int attempts = 0;
  int solved = 0;
  int run = 0;  ///< Solved since the last miss.
};

Tally tally_of(db::Connection& db, const std::string& account_id, game::Family game);

/// Days in a row with a puzzle solved at the first attempt.
struct Streak {
  int days = 0;  ///< Up to today, or to yesterday.
  int best = 0;
  bool today = false;
};
BOOST_DESCRIBE_STRUCT(Streak, (), (days, best, today))

/// `offset` is how far the player's clock is ahead of UTC, and `today` counts days by that clock.
Streak streak_of(db::Connection& db, const std::string& account_id, Millis offset,
                 std::int64_t today);

}  // namespace sixfold::server::puzzles
