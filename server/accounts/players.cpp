#include "server/accounts/players.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

/// `choice` goes on from `select * from accounts`.
std::vector<Player> read_players(Database& database, const char* choice,
                                 const std::vector<Database::Parameter>& parameters) {
  const auto rows = database.run("select"s + account_fields + R"(, millis(a.created_at),
      exists (select from online_accounts where account_id = a.id and lapses_at > now()),
      r.rules, r.speed, round(r.rating), round(r.deviation), r.games, r.provisional
    from (select * from accounts )" + choice +
                                     R"() as a left join ratings r on r.account_id = a.id
    order by lower(a.name), a.id, r.games desc, r.rules, r.speed)",
                                 parameters);
  std::vector<Player> found;
  for (const auto& row : rows) {
    if (found.empty() || found.back().account.id != row[0]) {
      found.push_back({account_in(row), std::stoll(row[3]), is_true(row[4])});
    }
    if (row[5].empty()) continue;
    found.back().perfs.push_back({row[5], row[6], std::stoi(row[7]), std::stoi(row[8]),
                                  std::stoi(row[9]), is_true(row[10])});
  }
  return found;
}

}  // namespace

std::vector<Player> players(Database& database, const std::vector<std::string>& ids_or_names) {
  return read_players(database, R"(
    where id = any($1) or (password_hash is not null and lower(name collate "C") =
      any(array(select lower(given collate "C") from unnest($1::text[]) as given))))",
                      {Database::Texts(ids_or_names.begin(), ids_or_names.end())});
}

std::vector<Player> online_bots(Database& database, int limit, const std::string& after) {
  const std::string most = std::to_string(limit);
  return read_players(database, R"(
    where bot and id in (select account_id from online_accounts where lapses_at > now())
      and lower(name) > lower($2)
    order by lower(name) limit $1)",
                      {most, after});
}

void set_online(Database& database, const std::string& server,
                const std::vector<std::string>& account_ids, Millis lasting) {
  database.run(
      R"(
    with gone as (
      delete from online_accounts
      where case when server = $1 then account_id <> all($2)
                 else lapses_at < now() - interval '1 hour' end
    )
    insert into online_accounts (account_id, server, lapses_at)
    select id, $1, now() + $3::integer * interval '1 millisecond' from accounts where id = any($2)
    on conflict (account_id, server) do update set lapses_at = excluded.lapses_at)",
      {server, Database::Texts(account_ids.begin(), account_ids.end()), std::to_string(lasting)});
}

bool make_bot(Database& database, const std::string& account_id) {
  const auto changed = database.run(R"(
    update accounts set bot = true
    where id = $1 and (bot or not exists (select from result_seats where account_id = $1))
    returning id)",
                                    {account_id});
  return !changed.empty();
}

}  // namespace sixfold::server::sql
