#include "server/ratings/settler.hpp"

#include <algorithm>

#include "server/hosting/store/stored_event.hpp"
#include "server/ratings/settlement.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t batch_size = 50;
constexpr Millis sweep_interval = 10'000;
constexpr Millis first_retry_pause = 500;

/// A table that cannot be settled is tried again this often, in case the operator has mended it.
constexpr Millis damaged_retry_interval = 600'000;

/// In one transaction, so that a busy server waits for the disk once for many tables. Gives the
/// cause if they cannot be settled.
std::optional<std::string> try_to_settle(db::Connection& db, std::span<const TableId> ids) try {
  std::vector<Table> tables;
  for (const TableId& id : ids) {
    std::optional<Table> table = sql::replay(db, id);
    if (!table || table->status() != Status::finished) return "it has no finish";
    tables.push_back(*std::move(table));
  }

  // The lock keeps apart any two who settle, such as a killed server's connection and its heir.
  // Left to itself, PostgreSQL would plan the prepared statement anew for each table.
  db::Transaction transaction(db);
  db.script(R"(
    set local plan_cache_mode = force_generic_plan;
    select pg_advisory_xact_lock(hashtextextended('sixfold settling', 0)))");
  for (const Table& table : tables) sql::settle(db, table);
  transaction.commit();
  return std::nullopt;
} catch (const std::exception& error) {
  if (db::is_outage(error)) throw;
  return error.what();
}

}  // namespace

Settler::Settler(Loop& loop, db::Pool& pool)
    : loop_(loop), pool_(pool), pauses_(first_retry_pause, sweep_interval), next_sweep_(loop) {
  spawn(loop_, sweep());
}

Awaitable<> Settler::catch_up() {
  const auto job = std::bind_front(&Settler::settle_batch, this);
  for (bool more = true; more;) {
    CO_TRY_ASSIGN(more, co_await pool_.run(db::Queue::results, job));
  }
  co_return Result<void>();
}

void Settler::on_events(const Table& /*table*/, std::span<const Event> events) {
  if (std::ranges::any_of(events, is_finish)) spawn(loop_, sweep());
}

// Its finish may be stored though it was never reported.
void Settler::on_lost(const TableId& /*id*/) { spawn(loop_, sweep()); }

Awaitable<> Settler::sweep() {
  auto caught_up = co_await catch_up();
  if (caught_up) pauses_.reset();
  // The next finds a finish that a killed server's last commit stored after this one started.
  next_sweep_.start(caught_up ? sweep_interval : pauses_.next(), [this] { spawn(loop_, sweep()); });
  co_return caught_up;
}

bool Settler::settle_batch(db::Connection& db) {
  if (now() - damaged_at_ > damaged_retry_interval) damaged_.clear();
  const std::string query = R"(
    select id from tables where status = 'finished' and not settled and id <> all($1)
    order by (select substring(body::text from '"at":([0-9]{1,18})')::bigint
              from events where table_id = id and seq = last_seq), id
    limit )" + std::to_string(batch_size);
  const auto due = db.query<TableId>(query, damaged_);
  if (!due.empty() && try_to_settle(db, due)) {
    for (const TableId& id : due) {
      const auto cause = try_to_settle(db, {&id, 1});
      if (!cause) continue;
      log::error("a table cannot be settled", {{"table", id}, {"cause", *cause}});
      damaged_.push_back(id);
      damaged_at_ = now();
    }
  }
  return due.size() == batch_size;
}

}  // namespace sixfold::server
