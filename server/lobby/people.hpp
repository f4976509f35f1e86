#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine-core/table/account.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// What matchmaking needs to know of a person.
struct Standing {
  double rating = 1500;
  std::set<std::string> blocked;  ///< The ids of accounts that block this one, or that it blocks.
};

struct ChatLine {
  std::int64_t id = 0;  ///< Rises with time.
  Account author;
  std::string text;
  Time at = 0;
};

struct StoredLine {
  ChatLine line;
  std::set<std::string> hidden_from;  ///< The ids of accounts that mute or block the author.
  bool muted = false;                 ///< The operator has muted the author, so nothing was stored.
};

/// What the database knows about people, as sockets need it.
class People {
 public:
  virtual ~People() = default;

  /// `rules` is an id, and `speed` as `speed_of` gives it.
  virtual void standing(std::string account_id, std::string rules, std::string speed,
                        Completion<Standing> done) = 0;

  /// The ids of the accounts that block this one, or that it blocks.
  virtual void blocks_of(std::string account_id, Completion<std::set<std::string>> done) = 0;

  /// Keeps the origin of a live table with its summary, for as long as the table lives.
  virtual void store_origin(std::string table_id, std::string origin) = 0;

  /// Those of the accounts that exist and have no block, either way, with the inviter.
  virtual void find_invitees(std::vector<std::string> ids, std::string inviter_id,
                             Completion<std::vector<Account>> done) = 0;

  // A room is "players:TABLE", "spectators:TABLE", "group:GROUP", or "team:TABLE:SIDE" with the
  // first side of the team.

  /// Stores a line once, however often its `key` comes, and answers with the stored one each time.
  /// Empty if the room's group or the author does not exist.
  virtual void say(std::string room, Account author, std::string text, std::string key,
                   Completion<std::optional<StoredLine>> done) = 0;

  /// The room's last 100 lines, oldest first, without those that are hidden from the reader. Empty
  /// if the room's group does not exist.
  virtual void chat_history(std::string room, std::string reader_id,
                            Completion<std::optional<std::vector<ChatLine>>> done) = 0;
};

}  // namespace sixfold::server
