#pragma once

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"

// A player's standing against the AI's levels. Nothing of it is stored but which games count: it
// follows from those, so it goes wherever they go.
namespace sixfold::server {

/// The level of the rivals, if a finished game counts: one person played the built-in AI, at one
/// level, from the usual start and without teams; and had no hint or stand-in, took nothing back,
/// and did not stop the game while ahead or level.
std::optional<int> ladder_level(const Table& table);

struct RatingPoint {
  Time at = 0;
  int rating = 0;
};
BOOST_DESCRIBE_STRUCT(RatingPoint, (), (at, rating))

struct Rung {
  int level = 0;
  int rating = 0;  ///< What the level counts as. The scale is the ladder's own.
  int games = 0;
  int wins = 0;
};
BOOST_DESCRIBE_STRUCT(Rung, (), (level, rating, games, wins))

struct Ladder {
  std::string rules;
  int rating = 0;
  bool provisional = true;
  int next_level = 0;  ///< The nearest to the rating.
  std::vector<Rung> rungs;
  std::vector<RatingPoint> history;
};
BOOST_DESCRIBE_STRUCT(Ladder, (), (rules, rating, provisional, next_level, rungs))

namespace sql {

/// One for each of these ids of rules, and for any others that the account has games of.
std::vector<Ladder> read_ladders(db::Connection& db, const std::string& account_id,
                                 const std::vector<std::string>& rules);

}  // namespace sql
}  // namespace sixfold::server
