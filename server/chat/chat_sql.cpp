#include "server/chat/chat_sql.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/db/connection.hpp"

namespace sixfold::server::sql {
namespace {

constexpr int history_lines = 100;

std::optional<std::string> group_of(const std::string& room) {
  constexpr std::string_view prefix = "group:";
  return room.starts_with(prefix) ? std::optional(room.substr(prefix.size())) : std::nullopt;
}

std::unexpected<Error> no_such_room() {
  return refuse(ErrorCode::no_such_group, "there is no such group");
}

/// The statement that gives ChatLines. `choice` goes on from `select * from chat_lines`.
std::string select_lines(std::string_view choice) {
  return std::format(R"(
    select c.id, {}, c.text, millis(c.said_at)
    from (select * from chat_lines {}) as c join accounts a on a.id = c.author_id order by c.id)",
                     account_columns, choice);
}

}  // namespace

Result<StoredLine> add_chat_line(db::Connection& connection, const std::string& room,
                                 const std::string& author_id, const std::string& key,
                                 const std::string& text) {
  if (connection.one<bool>("select sanctioned($1, 'mute')", author_id)) {
    return refuse(ErrorCode::not_allowed, "the operator has muted you");
  }
  connection.execute(R"(
    insert into chat_lines (author_id, key, room, group_id, text) select id, $2, $3, $4, $5
    from accounts where id = $1 and ($4::text is null or exists (select from groups where id = $4))
    on conflict do nothing)",
                     author_id, key, room, group_of(room), text);
  // A key that was used in another room must not carry that room's line into this one.
  const auto line = connection.find<ChatLine>(
      select_lines("where author_id = $1 and key = $2 and room = $3"), author_id, key, room);
  if (!line) return no_such_room();
  const auto hidden_from = connection.query<std::string>(
      "select account_id from relations where other_id = $1", author_id);
  return StoredLine{*line, {std::from_range, hidden_from}};
}

Result<std::vector<ChatLine>> chat_history(db::Connection& connection, const std::string& room,
                                           const std::string& reader_id) {
  const auto group = group_of(room);
  if (group && connection.execute("select from groups where id = $1", group) == 0) {
    return no_such_room();
  }
  return connection.query<ChatLine>(select_lines(R"(
    where room = $1
      and not exists (select from relations where account_id = $2 and other_id = author_id)
    order by id desc limit $3)"),
                                    room, reader_id, history_lines);
}

}  // namespace sixfold::server::sql
