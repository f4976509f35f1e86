#include "loadtest/stored_games.hpp"

#include <format>
#include <map>
#include <ranges>

#include "engine-core/base/text.hpp"
#include "server/db/connection.hpp"

namespace sixfold::load {
namespace {

using server::db::Connection;

constexpr std::size_t tables_per_query = 500;

// The ids are scattered, as real ones are. Foreign keys go unchecked, which is far quicker.
constexpr std::string_view invention_sql = R"(
  set session_replication_role = replica;
  insert into accounts (id, name)
  select 'invented' || lpad(n::text, 8, '0'), 'Player ' || n from generate_series(0, {2} - 1) as n
  on conflict do nothing;
  create temporary table games as
  select n, 'z' || lpad(to_hex(n * 2654435761 % (1::bigint << 44)), 11, '0') as id
  from generate_series({0}::bigint, {1}) as n;
  insert into tables (id, owner, epoch, status, last_seq, settled)
  select id, 'invented', 1, 'finished', 85, true from games;
  insert into events (table_id, seq, body)
  select id, 85,
         '{{"type":"finished","seq":85,"at":0,"outcome":{{"reason":"checkmate","places":[1,2]}}}}'
  from games;
  insert into results (id, table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
  overriding system value
  select n, id, 'chess/1', 'blitz', '{{"initial_ms":300000,"increment_ms":0}}', true, false,
         'checkmate', 80, now()
  from games;
  insert into result_seats (result_id, side, account_id, place, score)
  select n, side, 'invented' || lpad(((n + side) % {2})::text, 8, '0'), side, 2 - side
  from games, generate_series(1, 2) as side;
  select setval(pg_get_serial_sequence('results', 'id'), {1}))";

}  // namespace

void audit(const std::string& database, const std::deque<Receipt>& receipts, Report& report) {
  Connection connection(database);
  std::size_t acknowledged = 0;
  std::size_t stored = 0;
  for (const auto batch : receipts | std::views::chunk(tables_per_query)) {
    const auto rows = connection.query<std::pair<std::string, std::string>>(
        R"(
      select table_id, coalesce(string_agg(body->>'action', ';' order by seq), '') from events
      where table_id = any($1) group by table_id)",
        batch | std::views::transform(&Receipt::table));
    std::map<std::string, std::string> games(rows.begin(), rows.end());
    for (const auto& [table, script, count] : batch) {
      const auto actions = split(games[table], ';');
      acknowledged += count;
      for (std::size_t i = 0; i < count; ++i) {
        const bool found = i < actions.size() && actions[i] == script->steps[i].action;
        if (!found) note(report.faults, "not-stored", std::format("step {} of {}", i + 1, table));
        if (found) ++stored;
      }
    }
  }
  report.add("steps_acknowledged", acknowledged);
  report.add("steps_stored", stored);
  if (connection.one<std::string>("show fsync") != "on") {
    note(report.faults, "not-durable", "PostgreSQL runs with fsync off");
  }
}

void invent_games(const std::string& database, int first, int last, int players) {
  Connection connection(database);
  connection.script(std::format(invention_sql, first, last, players));
  // As a database would be that had grown over time.
  connection.script("vacuum analyze");
  connection.script("checkpoint");
}

std::string invented_player(int number) { return std::format("invented{:08}", number); }

}  // namespace sixfold::load
