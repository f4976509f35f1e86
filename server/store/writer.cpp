#include "server/store/writer.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::chrono::milliseconds retry_pause(100);

// Running this twice does what running it once does. So when a connection breaks and the outcome of
// a commit is unknown, the cure is to run it again: under the same owner and epoch, a row that is
// there already can only be this very event.
constexpr std::string_view append_sql = R"(
  with held as (
    insert into tables as t (id, owner, epoch, status, last_seq)
    select id, $1, epoch, status, last_seq
    from unnest($2::text[], $3::bigint[], $4::text[], $5::integer[]) as b(id, epoch, status, last_seq)
    on conflict (id) do update set status = excluded.status, last_seq = excluded.last_seq
    where t.owner = excluded.owner and t.epoch = excluded.epoch and t.last_seq <= excluded.last_seq
    returning id
  ), stored as (
    insert into events (table_id, seq, body, cause)
    select id, seq, body::json, nullif(cause, '')
    from unnest($6::text[], $7::integer[], $8::text[], $9::text[]) as e(id, seq, body, cause)
    join held using (id)
    on conflict do nothing
  )
  select id from held)";

}  // namespace

Writer::Writer(Loop& loop, Metrics& metrics, std::string address, std::string owner)
    : loop_(loop),
      metrics_(metrics),
      database_(std::move(address)),
      owner_(std::move(owner)),
      thread_([this] { write_until_closed(); }) {}

Writer::~Writer() { queue_.close(); }

void Writer::append(StoredTable more, std::string_view status, EventLog::OnAppended done) {
  ++in_flight_;
  queue_.push({std::move(more), std::string(status), std::move(done)});
}

void Writer::write_until_closed() {
  for (Batch batch; !(batch = queue_.take_all()).empty();) {
    auto held = write_stubbornly(batch);
    if (!held) return;
    loop_.post([this, batch = std::move(batch), held = *std::move(held)]() mutable {
      using enum EventLog::Appended;
      for (Append& append : batch) {
        --in_flight_;
        append.done(held.contains(append.more.id) ? committed : fenced);
      }
    });
  }
}

std::optional<std::set<TableId>> Writer::write_stubbornly(const Batch& batch) {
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

std::set<TableId> Writer::write(const Batch& batch) {
  Database::Texts ids, statuses, event_tables, bodies, causes;
  Database::Numbers epochs, last_seqs, seqs;
  for (const auto& [more, status, done] : batch) {
    ids.push_back(more.id);
    epochs.push_back(more.epoch);
    statuses.push_back(status);
    last_seqs.push_back(more.events.back().seq);
    for (const StoredEvent& event : more.events) {
      event_tables.push_back(more.id);
      seqs.push_back(event.seq);
      bodies.push_back(event.text);
      causes.push_back(event.cause);
    }
  }

  const auto began = std::chrono::steady_clock::now();
  const auto rows = database_.run(
      append_sql, {owner_, ids, epochs, statuses, last_seqs, event_tables, seqs, bodies, causes});
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
  metrics_.count_commit(seqs.size(), took.count());

  std::set<TableId> held;
  for (const auto& row : rows) held.insert(row.at(0));
  return held;
}

}  // namespace sixfold::server
