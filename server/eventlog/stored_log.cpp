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
  eventlog::lock_old_rows(connection);
  connection.execute(
      "update events set cause = null where table_id = any($1) and starts_with(cause, $2 || ':')",
      ids, account_id);
  // A live table's next commit waits for these locks. Its own events no longer name the account.
  constexpr auto places =
      std::to_array<std::array<const char*, 3>>({{"live_tables", "id", "tail"},
                                                 {"log_chunks", "table_id", "run"},
                                                 {"logs", "table_id", "run"}});
  for (const auto& [relation, key, column] : places) {
    const auto runs = connection.query<std::tuple<std::string, db::Binary, std::vector<Seq>>>(
        std::format(R"(
          select ctid, {2}, array(
            select seq from participants where table_id = stored.{1} and account_id = $2)
          from {0} stored where {1} = any($1) and {2} is not null for update)",
                    relation, key, column),
        ids, account_id);
    for (const auto& [row, run, authors] : runs) {
      const auto rewritten = without_commands(run.bytes, authors);
      if (!rewritten) continue;
      connection.execute(
          std::format("update {} set {} = $2 where ctid = $1::tid", relation, column), row,
          db::Binary{*rewritten});
    }
  }
}

}  // namespace sixfold::server
