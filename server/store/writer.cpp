#include "server/store/writer.hpp"

#include <algorithm>
#include <set>

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::chrono::milliseconds retry_pause(100);

/// A commit costs as much processor time as several moves, so while many tables are moving, they
/// gather for this long. A table that moves alone never waits.
constexpr std::chrono::milliseconds busy_interval(2);

// Running this twice does what running it once does. So when a connection breaks and the outcome of
// a commit is unknown, the cure is to run it again: under the same owner and epoch, a row that is
// there already can only be this very event.
//
// Events must follow the last that is stored. They do not if the database has gone back in time, as
// after a failover to a replica that lagged, and a log with a gap could never be read again.
//
// It finds rows only through "on conflict", and "is true" turns a join into a hashed look-up, so
// its one plan is good for any size of the tables and of the batch.
constexpr std::string_view append_sql = R"(
  with held as (
    insert into tables as t (id, owner, epoch, status, last_seq)
    select * from unnest($1::text[], $2::text[], $3::bigint[], $4::text[], $5::integer[])
    on conflict (id) do update
    set status = excluded.status, last_seq = excluded.last_seq, idle_since = null
    where t.owner = excluded.owner and t.epoch = excluded.epoch and (t.last_seq = excluded.last_seq
      or (t.id, t.last_seq + 1) in (select * from unnest($6::text[], $7::integer[])))
    returning id, created_at = now() as is_new
  ), stored as (
    insert into events (table_id, seq, body, cause)
    select id, seq, body::json, nullif(cause, '')
    from unnest($6::text[], $7::integer[], $8::text[], $9::text[]) as e(id, seq, body, cause)
    where (id in (select id from held)) is true
    on conflict do nothing
  ), listed as (
    insert into lobby (table_id, seq, summary)
    select id, seq, nullif(summary, '')::json
    from unnest($10::text[], $11::integer[], $12::text[]) as l(id, seq, summary)
    where (id in (select id from held)) is true
    on conflict (table_id) do update set seq = excluded.seq, summary = excluded.summary
  )
  select id, is_new from held)";

}  // namespace

Writer::Writer(Loop& loop, Metrics& metrics, std::string address)
    : loop_(loop),
      metrics_(metrics),
      database_(std::move(address)),
      thread_([this] { write_until_closed(); }) {}

Writer::~Writer() { queue_.close(); }

void Writer::append(NodeId owner, StoredTable more, std::string_view status,
                    EventLog::OnAppended done) {
  ++in_flight_;
  queue_.push({std::to_string(owner), std::move(more), std::string(status), std::move(done)});
}

void Writer::write_until_closed() {
  for (Batch batch; !(batch = queue_.take_all()).empty();) {
    const auto began = std::chrono::steady_clock::now();
    const bool busy = batch.size() > 1;
    auto held = write_stubbornly(batch);
    if (!held) return;
    loop_.post([this, batch = std::move(batch), held = *std::move(held)]() mutable {
      using enum EventLog::Appended;
      for (std::size_t i = 0; i < batch.size(); ++i) {
        --in_flight_;
        batch[i].done(held[i] ? committed : fenced);
      }
    });
    if (busy) std::this_thread::sleep_until(began + busy_interval);
  }
}

std::optional<std::vector<bool>> Writer::write_stubbornly(const Batch& batch) {
  for (bool failed = false; !queue_.closed(); failed = true) {
    try {
      auto held = write(batch);
      if (failed) log::info("commits work again");
      return held;
    } catch (const std::exception& error) {
      if (!failed) log::error("cannot commit; play waits until it can", {{"cause", error.what()}});
      metrics_.count_commit_failure();
      std::this_thread::sleep_for(retry_pause);
    }
  }
  return std::nullopt;
}

std::vector<bool> Writer::write(const Batch& batch) {
  Database::Texts ids, owners, statuses, event_tables, bodies, causes, summary_tables, summaries;
  Database::Numbers epochs, last_seqs, seqs, summary_seqs;
  for (const auto& [owner, more, status, done] : batch) {
    ids.push_back(more.id);
    owners.push_back(owner);
    epochs.push_back(more.epoch);
    statuses.push_back(status);
    last_seqs.push_back(more.events.back().seq);
    for (const StoredEvent& event : more.events) {
      event_tables.push_back(more.id);
      seqs.push_back(event.seq);
      bodies.push_back(event.text);
      causes.push_back(event.cause);
    }
    if (!more.summary) continue;
    summary_tables.push_back(more.id);
    summary_seqs.push_back(more.events.back().seq);
    summaries.push_back(*more.summary);
  }

  const auto began = std::chrono::steady_clock::now();
  auto rows = database_.run_prepared(
      append_sql, {ids, owners, epochs, statuses, last_seqs, event_tables, seqs, bodies, causes,
                   summary_tables, summary_seqs, summaries});
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  metrics_.count_commit(seqs.size(), took.count());

  // A new row for a table that is not new: the database has lost the table's beginning.
  std::erase_if(rows, [&](const auto& row) {
    if (row[1] != "t") return false;
    const auto place = std::ranges::find(ids, row[0]) - ids.begin();
    if (batch[place].more.events.front().seq == 1) return false;
    database_.run("delete from tables where id = $1", {row[0]});
    return true;
  });

  std::vector<bool> held(batch.size(), true);
  if (rows.size() == batch.size()) return held;
  std::set<std::string_view> written;
  for (const auto& row : rows) written.insert(row.at(0));
  for (std::size_t i = 0; i < ids.size(); ++i) held[i] = written.contains(ids[i]);
  return held;
}

}  // namespace sixfold::server
