#include "server/moderation/community.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

/// The Group of `groups as g`.
constexpr const char* group_json = R"(
  json_build_object(
    'id', g.id, 'name', g.name, 'host', account_json(g.host_id),
    'created_at', millis(g.created_at),
    'tables', array(
      select table_id from group_tables where group_id = g.id and shown order by linked_at),
    'standings', array(
      select json_build_object(
        'account', account_json(account_id), 'points', points, 'games', games, 'wins', wins,
        'place', rank() over merit)
      from (
        select account_id, round(sum(score)::numeric, 2)::float8 as points, count(*) as games,
               count(*) filter (where score = 1) as wins
        from group_tables join results r using (table_id) join result_seats on result_id = r.id
        where group_id = g.id and account_id is not null and score is not null
        group by account_id) as totals
      window merit as (order by points desc, wins desc, games)
      order by rank() over merit, account_id)))";

}  // namespace

Change set_relation(Database& database, const std::string& account_id, const std::string& other_id,
                    const std::string& kind) {
  const auto row = database.run(R"(
    with other as (
      select id from accounts where id = $2 for key share
    ), stored as (
      insert into relations (account_id, other_id, kind) select $1, id, $3 from other
      where (select count(*) from relations where account_id = $1 and other_id <> $2) < $4
      on conflict (account_id, other_id) do update
      set kind = case relations.kind when 'block' then 'block' else excluded.kind end
      returning kind
    )
    select exists (select from other), exists (select from stored))",
                                {account_id, other_id, kind, std::to_string(max_relations)})[0];
  if (!is_true(row[0])) return Change::not_found;
  return is_true(row[1]) ? Change::done : Change::full;
}

void clear_relation(Database& database, const std::string& account_id,
                    const std::string& other_id) {
  database.run("delete from relations where account_id = $1 and other_id = $2",
               {account_id, other_id});
}

Json relations(Database& database, const std::string& account_id) {
  return database.run(R"(
    select to_json(array(
      select json_build_object('account', account_json(other_id), 'kind', kind)
      from relations join accounts a on a.id = other_id
      where account_id = $1 order by lower(a.name), a.id)))",
                      {account_id})[0][0];
}

std::optional<std::string> add_report(Database& database, const Report& report) {
  return first_field(database.run(R"(
    with line as (
      select room, text from chat_lines where id = $6 and author_id = $3
    ), missing as (
      select 'account' where not exists (select from accounts where id = $3)
      union all select 'table' where $5::text is not null
        and not exists (select from tables where id = $5)
      union all select 'line' where $6::bigint is not null and not exists (select from line)
    ), stored as (
      insert into reports (id, reporter_id, account_id, reason, table_id, line_room, line_text)
      select $1, $2, $3, $4, $5, (select room from line), (select text from line)
      where not exists (select from missing)
      on conflict do nothing
    )
    select * from missing)",
                                  {report.id, report.reporter_id, report.account_id, report.reason,
                                   report.table, report.line}));
}

bool add_group(Database& database, const std::string& id, const std::string& host_id,
               const std::string& name) {
  const auto rows = database.run(R"(
    insert into groups (id, host_id, name) select $1, $2, $3
    where (select count(*) from groups where host_id = $2 and id <> $1) < $4
    on conflict (id) do update set id = excluded.id
    returning id)",
                                 {id, host_id, name, std::to_string(max_groups)});
  return !rows.empty();
}

void delete_group(Database& database, const std::string& id) {
  database.run("delete from groups where id = $1", {id});
}

std::optional<std::string> group_host(Database& database, const std::string& id) {
  return first_field(database.run("select host_id from groups where id = $1", {id}));
}

Change link_table(Database& database, const std::string& group_id, const std::string& table_id) {
  const auto hosted = first_field(database.run(R"(
    select account_id is not distinct from host_id from participants, groups g
    where g.id = $1 and table_id = $2 and seq = 1)",
                                               {group_id, table_id}));
  if (!hosted) return Change::not_found;
  if (!is_true(*hosted)) return Change::not_host;
  const auto row = database.run(
      R"(
    with room as (
      select count(*) filter (where shown) < $3 as on_page, count(*) < $4 as in_standings
      from group_tables where group_id = $1 and table_id <> $2
    ), stored as (
      insert into group_tables (group_id, table_id) select $1, $2 from room
      where on_page and in_standings
      on conflict (group_id, table_id) do update set shown = true
    )
    select * from room)",
      {group_id, table_id, std::to_string(max_group_tables), std::to_string(max_group_games)})[0];
  if (!is_true(row[1])) return Change::standings_full;
  return is_true(row[0]) ? Change::done : Change::full;
}

void unlink_table(Database& database, const std::string& group_id, const std::string& table_id,
                  bool keep_points) {
  database.run(R"(
    with kept as (
      update group_tables set shown = false
      where $3 and group_id = $1 and table_id = $2
        and exists (select from tables where id = $2 and status = 'finished')
      returning table_id
    )
    delete from group_tables
    where group_id = $1 and table_id = $2 and not exists (select from kept))",
               {group_id, table_id, keep_points ? "true" : "false"});
}

std::optional<Json> group(Database& database, const std::string& id) {
  return first_field(database.run("select"s + group_json + " from groups g where id = $1", {id}));
}

Json groups_of(Database& database, const std::string& host_id) {
  return database.run("select to_json(array(select"s + group_json +
                          " from groups g where host_id = $1 order by created_at desc))",
                      {host_id})[0][0];
}

}  // namespace sixfold::server::sql
