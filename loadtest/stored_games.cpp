#include "loadtest/stored_games.hpp"

#include <format>
#include <ranges>

#include "server/eventlog/stored_log.hpp"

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
  insert into tables (id, status, settled) select id, 'finished', true from games;
  insert into logs select id, '\x01' from games;
  insert into results (id, table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
  overriding system value
  select n, id, 'chess/1', 'blitz', '{{"initial_ms":300000,"increment_ms":0}}', true, false,
         'checkmate', 80, now()
  from games;
  insert into result_seats (result_id, side, account_id, place, score)
  select n, side, 'invented' || lpad(((n + side) % {2})::text, 8, '0'), side, 2 - side
  from games, generate_series(1, 2) as side;
  select setval(pg_get_serial_sequence('results', 'id'), {1}))";

std::vector<std::string> actions_in(server::eventlog::StoredLog log) {
  std::vector<std::string> actions;
  for (const Event& event : events_of(std::move(log))) {
    if (const auto* step = std::get_if<event::Stepped>(&event.body))
      actions.push_back(step->action);
  }
  return actions;
}

}  // namespace

void audit(const std::string& database, const std::deque<Receipt>& receipts, Report& report) {
  Connection connection(database);
  std::size_t acknowledged = 0;
  std::size_t stored = 0;
  for (const auto batch : receipts | std::views::chunk(tables_per_query)) {
    const std::vector ids(std::from_range, batch | std::views::transform(&Receipt::table));
    auto logs = server::sql::read_logs(connection, ids);
    for (auto [receipt, log] : std::views::zip(batch, logs)) {
      const auto& [table, script, count] = receipt;
      const auto actions = actions_in(std::move(log));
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

double bytes_per_finished_game(const std::string& database) {
  Connection connection(database);
  connection.script("vacuum");
  return connection.one<double>(R"(
    select sum(pg_total_relation_size(name))::float8 / greatest(1, (select count(*) from results))
    from unnest('{tables,logs,participants,results,result_seats}'::regclass[]) as name)");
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
