#include "server/accounts/stored_people.hpp"

#include "server/accounts/rows.hpp"

namespace sixfold::server {
namespace {

using namespace std::string_literals;

constexpr int history_lines = 100;

/// Selects the accounts that block $1, or that it blocks.
constexpr const char* blocked_either_way = R"(
  select other_id from relations where account_id = $1 and kind = 'block'
  union select account_id from relations where other_id = $1 and kind = 'block')";

std::set<std::string> set_of(const Database::Rows& rows) {
  std::set<std::string> ids;
  for (const auto& row : rows) ids.insert(row[0]);
  return ids;
}

std::optional<std::string> group_of(const std::string& room) {
  constexpr std::string_view prefix = "group:";
  return room.starts_with(prefix) ? std::optional(room.substr(prefix.size())) : std::nullopt;
}

/// `choice` goes on from `chat_lines as c`.
std::vector<ChatLine> lines(Database& database, const char* choice,
                            const std::vector<Database::Parameter>& parameters) {
  std::vector<ChatLine> found;
  for (const auto& row : database.run_prepared("select"s + sql::account_fields + R"(,
      c.id, c.text, millis(c.said_at)
    from (select * from chat_lines c )" + choice +
                                                   R"() as c join accounts a on a.id = c.author_id
    order by c.id)",
                                               parameters)) {
    found.push_back({std::stoll(row[3]), sql::account_in(row), row[4], std::stoll(row[5])});
  }
  return found;
}

}  // namespace

void StoredPeople::standing(std::string account_id, std::string rules, std::string speed,
                            Completion<Standing> done) {
  reader_.ask<Standing>(
      [id = std::move(account_id), rules = std::move(rules),
       speed = std::move(speed)](Database& database) {
        Standing standing{.blocked = set_of(database.run(blocked_either_way, {id}))};
        const auto rating = sql::first_field(database.run(
            "select rating from ratings where account_id = $1 and rules = $2 and speed = $3",
            {id, rules, speed}));
        if (rating) standing.rating = std::stod(*rating);
        return standing;
      },
      std::move(done));
}

void StoredPeople::blocks_of(std::string account_id, Completion<std::set<std::string>> done) {
  reader_.ask<std::set<std::string>>(
      [id = std::move(account_id)](Database& database) {
        return set_of(database.run_prepared(blocked_either_way, {id}));
      },
      std::move(done));
}

void StoredPeople::store_origin(std::string table_id, std::string origin) {
  reader_.ask<void>(
      [id = std::move(table_id), origin = std::move(origin)](Database& database) {
        // Nobody waits for this, so the queries behind it need not wait for the disk.
        database.run_prepared(R"(
          update lobby set origin = $2 from set_config('synchronous_commit', 'off', true)
          where table_id = $1)",
                              {id, origin});
      },
      [](auto /*stored*/) {});
}

void StoredPeople::find_invitees(std::vector<std::string> ids, std::string inviter_id,
                                 Completion<std::vector<Account>> done) {
  reader_.ask<std::vector<Account>>(
      [ids = std::move(ids), inviter_id = std::move(inviter_id)](Database& database) {
        const auto rows = database.run("select"s + sql::account_fields +
                                           "from accounts a where id = any($2) and id not in (" +
                                           blocked_either_way + ") order by array_position($2, id)",
                                       {inviter_id, Database::Texts(ids.begin(), ids.end())});
        std::vector<Account> accounts;
        for (const auto& row : rows) accounts.push_back(sql::account_in(row));
        return accounts;
      },
      std::move(done));
}

void StoredPeople::say(std::string room, Account author, std::string text, std::string key,
                       Completion<std::optional<StoredLine>> done) {
  reader_.ask<std::optional<StoredLine>>(
      [room = std::move(room), author_id = std::move(author.id), text = std::move(text),
       key = std::move(key)](Database& database) -> std::optional<StoredLine> {
        if (sql::is_true(
                database.run_prepared("select sanctioned($1, 'mute')", {author_id})[0][0])) {
          return StoredLine{.muted = true};
        }
        database.run_prepared(R"(
          insert into chat_lines (author_id, key, room, group_id, text) select id, $2, $3, $4, $5
          from accounts
          where id = $1 and ($4::text is null or exists (select from groups where id = $4))
          on conflict do nothing)",
                              {author_id, key, room, group_of(room), text});
        // A key that was used in another room must not carry that room's line into this one.
        const auto stored = lines(database, "where author_id = $1 and key = $2 and room = $3",
                                  {author_id, key, room});
        if (stored.empty()) return std::nullopt;
        return StoredLine{
            stored.front(),
            set_of(
                database.run("select account_id from relations where other_id = $1", {author_id}))};
      },
      std::move(done));
}

void StoredPeople::chat_history(std::string room, std::string reader_id,
                                Completion<std::optional<std::vector<ChatLine>>> done) {
  reader_.ask<std::optional<std::vector<ChatLine>>>(
      [room = std::move(room), reader_id = std::move(reader_id)](
          Database& database) -> std::optional<std::vector<ChatLine>> {
        const auto group = group_of(room);
        if (group && database.execute("select from groups where id = $1", *group) == 0)
          return std::nullopt;
        return lines(database, R"(
          where room = $1
            and not exists (select from relations where account_id = $2 and other_id = author_id)
          order by id desc limit $3)",
                     {room, reader_id, std::to_string(history_lines)});
      },
      std::move(done));
}

}  // namespace sixfold::server
