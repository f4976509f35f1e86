#include "server/hosting/store/writer.hpp"

#include <ranges>
#include <unordered_map>

#include "server/runtime/backoff.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Backoff retry_pauses(100, 2000);

/// A commit that takes longer than this hangs, as behind a lock or for want of a replica.
constexpr Millis longest_commit = 3000;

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
//
// An account is looked up and locked, so one that is deleted meanwhile fails no foreign key.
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
  ), named as (
    insert into participants (table_id, seq, account_id, was_id)
    select id, seq, (select a.id from accounts a where a.id = account for key share),
           (select a.id from accounts a where a.id = was for key share)
    from unnest($13::text[], $14::integer[], $15::text[], $16::text[]) as p(id, seq, account, was)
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
      connection_(std::move(address)),
      thread_([this] { write_until_closed(); }) {}

Writer::~Writer() { queue_.close(); }

Awaitable<EventLog::Appended> Writer::append(NodeId owner, StoredTable more,
                                             std::string_view status) {
  Append append{owner, std::move(more), std::string(status)};
  return suspend<EventLog::Appended>([this, append = std::move(append)](auto done) mutable {
    append.done = std::move(done);
    ++in_flight_;
    queue_.push(std::move(append));
  });
}

void Writer::write_until_closed() {
  for (std::deque<Append> taken; !(taken = queue_.take_all()).empty();) {
    const auto began = std::chrono::steady_clock::now();
    std::vector<Append> batch(std::from_range, std::views::as_rvalue(taken));
    const bool busy = batch.size() > 1;
    stalls_at_ = now() + longest_commit;
    if (!write_with_retries(batch)) return;
    stalls_at_ = never;
    loop_.post([this, batch = std::move(batch)]() mutable {
      for (Append& append : batch) {
        --in_flight_;
        append.done(append.outcome);
      }
    });
    if (busy) std::this_thread::sleep_until(began + busy_interval);
  }
}

bool Writer::write_with_retries(Batch batch) {
  Backoff pauses = retry_pauses;
  for (int failures = 0; !queue_.closed();) {
    try {
      write(batch);
      if (failures > 0) log::info("commits work again");
      return true;
    } catch (const std::exception& error) {
      metrics_.count("commit_failures_total");
      if (!db::is_outage(error)) return bisect(batch, error);
      // The first failure may be only that of a connection that broke while it was idle.
      if (++failures <= 2) {
        log::error("cannot commit; play waits until it can", {{"cause", error.what()}});
      }
      stalls_at_ = 0;
      std::this_thread::sleep_for(std::chrono::milliseconds(pauses.next()));
    }
  }
  return false;
}

bool Writer::bisect(Batch batch, const std::exception& refusal) {
  if (const std::size_t half = batch.size() / 2; half > 0) {
    return write_with_retries(batch.first(half)) && write_with_retries(batch.subspan(half));
  }
  log::error("the database refuses a table's events; that table stops",
             {{"table", batch.front().more.id}, {"cause", refusal.what()}});
  batch.front().outcome = EventLog::Appended::refused;
  return true;
}

void Writer::write(Batch batch) {
  std::vector<std::string_view> ids, statuses, event_tables, bodies, causes, summary_tables,
      summaries, account_tables, accounts, replaced;
  std::vector<std::int64_t> owners, epochs, last_seqs, seqs, summary_seqs, account_seqs;
  for (const auto& [owner, more, status, done, outcome] : batch) {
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
      if (!event.account) continue;
      account_tables.push_back(more.id);
      account_seqs.push_back(event.seq);
      accounts.push_back(event.account->id);
      replaced.push_back(event.was ? std::string_view(*event.was) : "");
    }
    if (!more.summary) continue;
    summary_tables.push_back(more.id);
    summary_seqs.push_back(more.events.back().seq);
    summaries.push_back(*more.summary);
  }

  const auto began = std::chrono::steady_clock::now();
  const auto held = connection_.query<std::pair<TableId, bool>>(
      append_sql, ids, owners, epochs, statuses, last_seqs, event_tables, seqs, bodies, causes,
      summary_tables, summary_seqs, summaries, account_tables, account_seqs, accounts, replaced);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  metrics_.count("events_total", {}, seqs.size());
  metrics_.observe("commit_seconds", took.count());

  const std::unordered_map<std::string_view, bool> is_new(held.begin(), held.end());
  for (Append& append : batch) {
    const auto row = is_new.find(append.more.id);
    // A new row for a table that is not new: the database has lost the table's beginning.
    const bool lacks_start =
        row != is_new.end() && row->second && append.more.events.front().seq > 1;
    if (lacks_start) connection_.execute("delete from tables where id = $1", append.more.id);
    if (lacks_start || row == is_new.end()) append.outcome = EventLog::Appended::fenced;
  }
}

}  // namespace sixfold::server
