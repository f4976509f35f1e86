#include "server/eventlog/old_rows.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/db/binary_array.hpp"
#include "server/eventlog/stored_log.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server::eventlog {
namespace {

constexpr int rows_at_once = 4000;
constexpr Millis conversion_retry_pause = 5000;

/// The event, if the row's text is exactly what it would be written as.
std::optional<Event> exact_step(const OldRow& row) {
  if (!row.body.contains(R"("type":"stepped")")) return std::nullopt;
  boost::system::error_code ignored;
  auto event = read_input<Event>(boost::json::parse(row.body, ignored), Sender::server);
  const auto* step = event ? std::get_if<event::Stepped>(&event->body) : nullptr;
  const bool exact = step != nullptr && step->side >= 0 && step->side <= side_field.most &&
                     event->seq == row.seq && boost::json::serialize(to_json(*event)) == row.body;
  return exact ? std::optional(*std::move(event)) : std::nullopt;
}

}  // namespace

std::string run_of(std::span<const OldRow> rows, std::span<const Participant> participants) {
  RunWriter writer;
  Time at = 0;
  for (const OldRow& row : rows) {
    const auto step = exact_step(row);
    if (step) at = step->at;
    RecordHead head{row.seq, at, step ? step->excused : 0};
    const auto author = std::ranges::find_last_if(participants, [&](const Participant& each) {
                          return each.account && row.cause.starts_with(each.account->id + ":");
                        }).begin();
    if (author != participants.end()) {
      head.author = author->seq;
      head.command = std::string_view(row.cause).substr(author->account->id.size() + 1);
    }
    if (step) writer.add(head, std::get<event::Stepped>(step->body));
    if (!step) writer.add(head, row.body);
  }
  return writer.bytes();
}

void lock_old_rows(db::Connection& connection) {
  connection.execute("select pg_advisory_xact_lock(hashtextextended('sixfold old events', 0))");
}

std::optional<TableId> convert_some(db::Connection& connection, const TableId& from) {
  db::Transaction transaction(connection);
  lock_old_rows(connection);
  const auto ids = connection.query<TableId>(R"(
    select distinct table_id
    from (select table_id from events where table_id > $1 order by table_id limit $2) as next
    order by 1)",
                                             from, rows_at_once);
  if (ids.empty()) {
    // A backup that is under way holds the table. Then this fails, and is tried again.
    if (connection.one<bool>("select pg_relation_size('events_pkey') > 8192")) {
      connection.script(R"(
        set local lock_timeout = '200ms';
        lock table events;
        do $$ begin if not exists (select from events) then truncate events; end if; end $$)");
    }
    transaction.commit();
    return std::nullopt;
  }

  // One that ends meanwhile keeps a chunk beside its whole log, which does no harm.
  const auto live = connection.query<TableId>(
      "select id from live_tables where id = any($1) and tail is not null", ids);
  const auto last_seqs = connection.query<Seq>(R"(
    select (select max(seq) from events where table_id = id)
    from unnest($1::text[]) with ordinality as wanted(id, n) order by n)",
                                               ids);
  db::BinaryArray runs(db::Type::bytea);
  for (const StoredLog& log : sql::read_logs(connection, ids)) runs.add(compress(log.runs.at(0)));
  // A table that has ended since the upgrade has its whole log already.
  connection.execute(R"(
    with converted as (
      select * from unnest($1::text[], $2::integer[], $3::bytea[]) as c(id, last_seq, run)
    ), chunks as (
      insert into log_chunks select * from converted where id = any($4)
    ), whole as (
      insert into logs select id, run from converted where id <> all($4) on conflict do nothing
    )
    delete from events where table_id = any($1))",
                     ids, last_seqs, runs.finish(), live);
  transaction.commit();
  return ids.back();
}

Awaitable<> convert_old_rows(db::Pool& pool) {
  for (TableId from;;) {
    const Time began = now();
    const auto last = co_await pool.run(db::Queue::downloads, std::bind_back(convert_some, from));
    if (last && !*last) {
      if (!from.empty()) log::info("all stored games are in the compact format");
      co_return Result<void>();
    }
    if (last && from.empty()) log::info("converting stored games to the compact format");
    if (last) from = **last;
    // It rests as long as it works, so that games come first.
    co_await sleep_for(last ? now() - began : conversion_retry_pause);
  }
}

}  // namespace sixfold::server::eventlog
