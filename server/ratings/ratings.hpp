#pragma once

#include "server/accounts/download_limit.hpp"
#include "server/ratings/results.hpp"

namespace sixfold::server {

struct Leader {
  Account account;
  int rating = 0;
  int deviation = 0;
  bool provisional = false;
  int games = 0;
};
BOOST_DESCRIBE_STRUCT(Leader, (), (account, rating, deviation, provisional, games))

struct Leaderboard {
  std::string rules;
  std::string speed;
  std::vector<Leader> leaders;  ///< The best first, and the provisional last.
};
BOOST_DESCRIBE_STRUCT(Leaderboard, (), (rules, speed, leaders))

struct LeaderboardQuery {
  std::optional<std::string> rules;  ///< An id.
  std::optional<std::string> speed;
  int limit = usual_page_size;  ///< Of each board.
};

/// An account has a rating for each pair of rules and speed at which it has played a rated game.
class Ratings {
 public:
  Ratings(db::Pool& pool, Settler& settler, DownloadLimit& downloads)
      : pool_(pool), settler_(settler), downloads_(downloads) {}

  /// For matchmaking. `rules` is an id, and `speed` as `speed_of` gives it.
  Awaitable<double> rating_of(std::string account_id, std::string rules, std::string speed);

  /// Of members who are no bots.
  Awaitable<std::vector<Leaderboard>> leaderboards(const Caller& caller, LeaderboardQuery query);

 private:
  db::Pool& pool_;
  Settler& settler_;
  DownloadLimit& downloads_;
};

}  // namespace sixfold::server
