#include "server/eventlog/stored_log.hpp"

#include <algorithm>

#include "server/eventlog/old_rows.hpp"

namespace sixfold::server {
namespace {

/// One statement, since events move between these places.
constexpr std::string_view read_logs_sql = R"(
  select n, found.* from unnest($1::text[]) with ordinality as wanted(id, n), lateral (
    select 'participant', seq, null::bytea, null, null, account_id, a.name, a.password_hash is null,
           a.bot, was_id
    from participants left join lateral (select * from accounts where id = account_id offset 0) a
      on true
    where table_id = wanted.id
    union all select 'row', seq, null, body::text, cause, null, null, null, null, null
    from events where table_id = wanted.id
    union all select 'chunk', last_seq, run, null, null, null, null, null, null, null
    from log_chunks where table_id = wanted.id
    union all select 'whole', null, run, null, null, null, null, null, null, null
    from logs where table_id = wanted.id
    union all select 'tail', null, tail, null, null, null, null, null, null, null
    from live_tables where id = wanted.id and tail is not null
    offset 0) as found)";

struct LogPart {
  std::size_t table = 0;  ///< From 1.
  std::string kind;
  std::optional<Seq> seq;
  std::optional<db::Binary> run;
  std::optional<std::string> body;
  std::optional<std::string> cause;
  std::optional<Account> account;
  std::optional<std::string> was;
};

eventlog::StoredLog assemble(std::span<LogPart> parts) {
  eventlog::StoredLog log;
  std::vector<eventlog::OldRow> rows;
  for (LogPart& part : parts) {
    if (part.kind == "participant") {
      log.participants.push_back({*part.seq, std::move(part.account), std::move(part.was)});
      continue;
    }
    log.chunked = part.seq.value_or(log.chunked);
    if (part.run) log.runs.push_back(std::move(part.run->bytes));
    if (part.body) rows.push_back({*part.seq, *std::move(part.body), part.cause.value_or("")});
  }
  if (!rows.empty()) log.runs.insert(log.runs.begin(), run_of(rows, log.participants));
  return log;
}

/// Empty if the run has no command by these authors, or cannot be read.
std::optional<std::string> without_commands(std::string run, std::span<const Seq> authors) try {
  eventlog::RunWriter writer;
  bool changed = false;
  for (eventlog::RunReader reader(std::move(run)); reader.next();) {
    eventlog::RecordHead head = reader.head();
    if (std::ranges::contains(authors, head.author)) {
      head.author = 0;
      changed = true;
    }
    if (reader.step()) writer.add(head, *reader.step());
    if (!reader.step()) writer.add(head, reader.json());
  }
  return changed ? std::optional(eventlog::compress(writer.bytes())) : std::nullopt;
} catch (const std::runtime_error&) {
  return std::nullopt;
}

/// Where runs are stored.
struct Place {
  std::string_view relation;
  std::string_view key;
  std::string_view column;
};

/// False if a run has changed meanwhile. Each is a transaction that waits for no disk, so that no
/// move waits behind it.
bool forget_commands_in(db::Connection& connection, Place place, std::span<const TableId> ids,
                        const std::string& account_id) {
  const std::string select = std::format(R"(
    select {1}, {2}, array(
      select seq from participants where table_id = stored.{1} and account_id = $2)
    from {0} stored where {1} = any($1) and {2} is not null)",
                                         place.relation, place.key, place.column);
  const std::string update = std::format(R"(
    update {0} set {2} = $3 from set_config('synchronous_commit', 'off', true)
    where {1} = $1 and {2} = $2)",
                                         place.relation, place.key, place.column);
  bool complete = true;
  for (const auto& [id, run, authors] :
       connection.query<std::tuple<TableId, db::Binary, std::vector<Seq>>>(select, ids,
                                                                           account_id)) {
    if (const auto rewritten = without_commands(run.bytes, authors))
      complete &= connection.execute(update, id, run, db::Binary{*rewritten}) > 0;
  }
  return complete;
}

}  // namespace

std::vector<Event> eventlog::events_of(StoredLog log) {
  std::vector<Event> events;
  for (std::string& run : log.runs) decode(std::move(run), log.participants, events);
  return events;
}

Table eventlog::replay(const TableId& id, StoredLog log) {
  std::vector<Event> events = events_of(std::move(log));
  Table table(id);
  table.reserve(events.size());
  for (Event& event : events) table.apply(std::move(event));
  return table;
}

std::vector<eventlog::StoredLog> sql::read_logs(db::Connection& connection,
                                                std::span<const TableId> ids) {
  std::vector<eventlog::StoredLog> logs(ids.size());
  if (ids.empty()) return logs;
  auto parts = connection.query<LogPart>(read_logs_sql, ids);
  std::ranges::sort(parts, {}, [](const LogPart& part) {
    return std::pair(part.table, part.seq.value_or(std::numeric_limits<Seq>::max()));
  });
  const auto same_table = [](const LogPart& a, const LogPart& b) { return a.table == b.table; };
  for (const auto of_one : parts | std::views::chunk_by(same_table)) {
    logs.at(of_one.front().table - 1) = assemble(of_one);
  }
  return logs;
}

std::optional<Table> sql::replay(db::Connection& connection, const TableId& id) {
  Table table = eventlog::replay(id, std::move(read_logs(connection, {&id, 1}).front()));
  return table.exists() ? std::optional(std::move(table)) : std::nullopt;
}

void sql::forget_commands(db::Connection& connection, std::span<const TableId> ids,
                          const std::string& account_id) {
  if (ids.empty()) return;
  db::Transaction transaction(connection);
  eventlog::lock_old_rows(connection);
  connection.execute(
      "update events set cause = null where table_id = any($1) and starts_with(cause, $2 || ':')",
      ids, account_id);
  transaction.commit();
  // A live table's own events no longer name the account, so its commits bring nothing back.
  for (const Place place :
       {Place{"live_tables", "id", "tail"}, Place{"log_chunks", "table_id", "run"},
        Place{"logs", "table_id", "run"}}) {
    while (!forget_commands_in(connection, place, ids, account_id)) {
    }
  }
}

}  // namespace sixfold::server
