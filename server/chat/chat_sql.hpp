#pragma once

#include <set>

#include "engine-core/base/error.hpp"
#include "engine-core/table/account.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server::db {
class Connection;
}

namespace sixfold::server {

struct ChatLine {
  std::int64_t id = 0;  ///< Rises with time.
  Account author;
  std::string text;
  Time at = 0;
};
BOOST_DESCRIBE_STRUCT(ChatLine, (), (id, author, text, at))

struct StoredLine {
  ChatLine line;
  std::set<std::string> hidden_from;  ///< The ids of accounts that mute or block the author.
};
BOOST_DESCRIBE_STRUCT(StoredLine, (), (line, hidden_from))

// A room is "players:TABLE", "spectators:TABLE", "group:GROUP", or "team:TABLE:SIDE" with the first
// side of the team.
namespace sql {

/// Stores a line once, however often its author's `key` comes, and gives the stored one each time.
Result<StoredLine> add_chat_line(db::Connection& connection, const std::string& room,
                                 const std::string& author_id, const std::string& key,
                                 const std::string& text);

/// The room's last 100 lines, oldest first, without those that are hidden from the reader.
Result<std::vector<ChatLine>> chat_history(db::Connection& connection, const std::string& room,
                                           const std::string& reader_id);

}  // namespace sql
}  // namespace sixfold::server
