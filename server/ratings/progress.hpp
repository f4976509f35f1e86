#pragma once

#include "server/accounts/download_limit.hpp"
#include "server/db/pool.hpp"
#include "server/ratings/ladder.hpp"

namespace sixfold::server {

/// The course of one rating.
struct RatingSeries {
  std::string rules;  ///< An id; for puzzles, "chess" or "cube".
  std::string kind;   ///< A speed, "ladder" or "puzzles".
  std::vector<RatingPoint> points;
};
BOOST_DESCRIBE_STRUCT(RatingSeries, (), (rules, kind, points))

/// How a player has got on, as anyone may see it. It counts every game that has finished on this
/// node.
class Progress {
 public:
  /// A longer series is thinned, and keeps its ends.
  static constexpr std::size_t most_points = 120;

  Progress(db::Pool& pool, DownloadLimit& downloads, std::span<const game::Rules> offered);

  /// One for each of the offered rules that have rivals.
  Awaitable<std::vector<Ladder>> ladders(const Caller& caller, std::string player);

  Awaitable<std::vector<RatingSeries>> history(const Caller& caller, std::string player);

 private:
  Awaitable<std::string> id_of(const Caller& caller, std::string player);

  db::Pool& pool_;
  DownloadLimit& downloads_;
  std::vector<std::string> rules_;
};

}  // namespace sixfold::server
