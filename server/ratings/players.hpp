#pragma once

#include <boost/describe/class.hpp>

#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

/// One of a player's ratings, rounded. As made, it is a newcomer's.
struct Perf {
  std::string rules;
  std::string speed;
  int rating = 1500;
  int deviation = 350;
  int games = 0;
  bool provisional = true;
};
BOOST_DESCRIBE_STRUCT(Perf, (), (rules, speed, rating, deviation, games, provisional))

struct Player {
  Account account;
  Time created_at = 0;
  bool online = false;
  std::vector<Perf> perfs;  ///< The most played first.
};

struct Profile {
  Account account;
  Time created_at = 0;
  int games = 0;
  int wins = 0;
  int draws = 0;
  std::vector<Perf> ratings;
};
BOOST_DESCRIBE_STRUCT(Profile, (), (account, created_at, games, wins, draws, ratings))

/// Accounts with their ratings, as anyone may see them. A name is a registered one, in any letter
/// case, and lists are in the order of names.
class Players {
 public:
  explicit Players(db::Pool& pool) : pool_(pool) {}

  Awaitable<std::string> id_of(std::string id_or_name);

  // These two count every game that has finished on this node.
  Awaitable<Player> one(std::string id_or_name);
  Awaitable<Profile> profile(std::string id_or_name);

  /// Those that exist.
  Awaitable<std::vector<Player>> find(std::vector<std::string> ids_or_names);

  /// From the first whose name comes after `after`.
  Awaitable<std::vector<Player>> online_bots(int most, std::string after);

 private:
  db::Pool& pool_;
};

}  // namespace sixfold::server
