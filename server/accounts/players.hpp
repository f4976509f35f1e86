#pragma once

#include <vector>

#include "server/accounts/rows.hpp"
#include "server/runtime/clock.hpp"

// Accounts as the bot API shows them: whether they are bots, whether they are online, and ratings.
namespace sixfold::server::sql {

struct Perf {
  std::string rules;
  std::string speed;
  int rating = 1500;
  int deviation = 350;
  int games = 0;
  bool provisional = true;
};

struct Player {
  Account account;
  Time created_at = 0;
  bool online = false;
  std::vector<Perf> perfs;  ///< The most played first.
};

/// Those that exist of the accounts with these ids or registered names, in the order of names.
std::vector<Player> players(Database& database, const std::vector<std::string>& ids_or_names);

/// In the order of names, from the first that comes after `after`.
std::vector<Player> online_bots(Database& database, int limit, const std::string& after);

/// Says that just these accounts are online at this server, for the time given.
void set_online(Database& database, const std::string& server,
                const std::vector<std::string>& account_ids, Millis lasting);

/// False if the account is a person's that has finished a game.
bool make_bot(Database& database, const std::string& account_id);

}  // namespace sixfold::server::sql
