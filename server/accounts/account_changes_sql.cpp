#include "server/accounts/account_changes_sql.hpp"

#include <boost/json/parse.hpp>

#include "engine-core/table/json_reading.hpp"
#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;
using enum AccountChange::Kind;

constexpr int changes_at_once = 100;
constexpr int lines_at_once = 1000;

constexpr const char* change_fields = " account_id, heir_id, account_json(heir_id), changed_at ";

std::vector<AccountChange> changes_in(const Database::Rows& rows) {
  std::vector<AccountChange> changes;
  for (const auto& row : rows) {
    const auto kind = row[1].empty() ? deleted : row[1] == row[0] ? renamed : merged;
    changes.push_back({kind, row[0], read_account(boost::json::parse(row[2])), row[3]});
  }
  return changes;
}

std::optional<std::string_view> heir_id(const AccountChange& change) {
  if (change.kind == deleted) return std::nullopt;
  return change.heir.id;
}

/// Whoever has muted or blocked the guest $1 meant the person, who is now $2.
constexpr const char* merge_belongings = R"(
  with ended as (
    delete from sessions where account_id = $1
  ), hosted as (
    update groups set host_id = $2 where host_id = $1
  ), reported as (
    update reports set reporter_id = case reporter_id when $1 then $2 else reporter_id end,
                       account_id = case account_id when $1 then $2 else account_id end
    where $1 in (reporter_id, account_id)
  ), sanctioned as (
    insert into sanctions as s (account_id, kind, reason, created_at, ends_at)
    select $2, kind, reason, created_at, ends_at from sanctions
    where account_id = $1 and sanctioned($1, kind)
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at
    where s.ends_at < coalesce(excluded.ends_at, 'infinity')
  ), related as (
    delete from relations where $1 in (account_id, other_id) returning *
  )
  insert into relations (account_id, other_id, kind)
  select case account_id when $1 then $2 else account_id end,
         case other_id when $1 then $2 else other_id end, kind
  from related where $2 not in (account_id, other_id)
  on conflict (account_id, other_id) do update set kind = 'block' where excluded.kind = 'block')";

}  // namespace

void begin_deletion(Database& database, const std::string& account_id) {
  database.run("begin");
  database.run(R"(
    update accounts set name = account_json(null) ->> 'name', password_hash = null, bot = false
    where id = $1)",
               {account_id});
  end_sessions(database, account_id, std::nullopt);
  database.run(R"(
    insert into account_changes (account_id) select id from accounts where id = $1
    on conflict (account_id) do update set heir_id = null)",
               {account_id});
  database.run("commit");
}

void begin_merge(Database& database, const std::string& guest_id, const std::string& member_id) {
  database.run("begin");
  const auto begun = database.run(R"(
    insert into account_changes (account_id, heir_id)
    select id, $2 from accounts where id = $1 and password_hash is null for no key update
    on conflict do nothing returning account_id)",
                                  {guest_id, member_id});
  if (!begun.empty()) database.run(merge_belongings, {guest_id, member_id});
  database.run("commit");
}

std::optional<AccountChange> change_of(Database& database, const std::string& account_id) {
  auto changes = changes_in(database.run(
      "select"s + change_fields + "from account_changes where account_id = $1", {account_id}));
  if (changes.empty()) return std::nullopt;
  return std::move(changes.front());
}

std::vector<AccountChange> claim_changes(Database& database) {
  return changes_in(database.run_prepared(R"(
    update account_changes set due_at = now() + least(now() - changed_at, interval '1 hour')
    where account_id = any(array(
      select account_id from account_changes where due_at <= now()
      order by due_at limit $1 for update skip locked))
    returning)"s + change_fields,
                                          {std::to_string(changes_at_once)}));
}

std::vector<NamingTable> tables_naming(Database& database, const std::string& account_id) {
  auto rows = database.run(R"(
    select id, status in ('waiting', 'playing') from tables where id = any(array(
      select table_id from participants where account_id = $1)))",
                           {account_id});
  std::vector<NamingTable> tables;
  tables.reserve(rows.size());
  for (auto& row : rows) tables.push_back({std::move(row[0]), is_true(row[1])});
  return tables;
}

bool rewrite_tables(Database& database, const AccountChange& change,
                    const std::vector<TableId>& ids) {
  const auto rows = database.run(
      R"(
    with due as (
      select t.id, r.id as result_id from tables t left join results r on r.table_id = t.id
      where t.id = any($3) and ($2::text is null or status = 'closed' or (settled and 2 > (
        select count(*) filter (where account_id in ($1, $2))
        from result_seats where result_id = r.id))
        or exists (select from participants where table_id = t.id and was_id = $1))
    ), seats as (
      update result_seats set account_id = $2
      where result_id = any(array(select result_id from due)) and account_id = $1
    ), named as (
      update participants set account_id = $2
      where table_id = any(array(select id from due)) and account_id = $1
    ), forgotten as (
      update events set cause = null
      where table_id = any(array(select id from due)) and starts_with(cause, $1 || ':')
    )
    select from tables where id = any($3) and status = 'finished' and not settled)",
      {change.account_id, heir_id(change), Database::Texts(ids.begin(), ids.end())});
  return rows.empty();
}

bool rewrite_some_chat(Database& database, const AccountChange& change) {
  const auto rows =
      database.run(R"(
    with due as (
      select id from chat_lines where author_id = $1 limit $3
    ), removed as (
      delete from chat_lines where $2::text is null and id = any(array(select id from due))
    ), given as (
      update chat_lines set author_id = $2, key = 'line ' || id
      where $2 is not null and id = any(array(select id from due))
    )
    select from due limit 1)",
                   {change.account_id, heir_id(change), std::to_string(lines_at_once)});
  return !rows.empty();
}

void end_change(Database& database, const AccountChange& change) {
  if (change.kind == deleted) {
    database.run("delete from accounts where id = $1", {change.account_id});
    return;
  }
  database.run(R"(
    delete from account_changes where account_id = $1 and heir_id = $2 and changed_at = $3)",
               {change.account_id, change.heir.id, change.version});
}

}  // namespace sixfold::server::sql
