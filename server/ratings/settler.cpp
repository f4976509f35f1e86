#include "server/ratings/settler.hpp"

#include <algorithm>
#include <thread>

#include "server/eventlog/stored_log.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t batch_size = 50;
constexpr Millis sweep_interval = 10'000;
constexpr Millis first_retry_pause = 500;

/// A table that cannot be settled is tried again this often, in case the operator has mended it.
constexpr Millis damaged_retry_interval = 600'000;

/// A transaction costs as much as several results, so on a busy site they gather for this long.
constexpr Millis settling_interval = 50;

/// Gives the cause if the tables cannot be settled. Those that are not `known` are replayed.
std::optional<std::string> try_to_settle(db::Connection& db, std::span<const TableId> ids,
                                         std::span<const Settlement> known) try {
  std::vector<Settlement> games;
  for (const TableId& id : ids) {
    if (const auto found = std::ranges::find(known, id, &Settlement::table); found != known.end()) {
      games.push_back(*found);
      continue;
    }
    const std::optional<Table> table = sql::replay(db, id);
    if (!table || table->status() != Status::finished) return "it has no finish";
    games.push_back(settlement_of(*table));
  }
  sql::settle(db, games);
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

void Settler::on_events(const Table& table, std::span<const Event> /*events*/) {
  if (table.status() != Status::finished) return;
  std::unique_lock lock(mutex_);
  if (finished_.size() >= db::Pool::max_waiting) finished_.clear();
  finished_.push_back(settlement_of(table));
  // Otherwise a job that has yet to start will see to it.
  if (finished_.size() % batch_size != 1) return;
  lock.unlock();
  spawn(loop_, sweep());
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
  std::this_thread::sleep_for(std::chrono::milliseconds(next_batch_ - now()));
  std::vector<Settlement> known;
  {
    const std::scoped_lock lock(mutex_);
    known.swap(finished_);
  }
  const std::string query = R"(
    select id from tables where status = 'finished' and not settled and id <> all($1)
    order by ended_at, id limit )" +
                            std::to_string(batch_size);
  const auto due = db.query<TableId>(query, damaged_);
  if (due.size() > 1 && due.size() < batch_size) next_batch_ = now() + settling_interval;
  if (!due.empty() && try_to_settle(db, due, known)) {
    for (const TableId& id : due) {
      const auto cause = try_to_settle(db, {&id, 1}, known);
      if (!cause) continue;
      log::error("a table cannot be settled", {{"table", id}, {"cause", *cause}});
      damaged_.push_back(id);
      damaged_at_ = now();
    }
  }
  return due.size() == batch_size;
}

}  // namespace sixfold::server
