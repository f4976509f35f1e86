#include "server/hosting/store/store.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Replaying this many tables takes some milliseconds, which the first of them has to wait.
constexpr std::size_t taken_at_once = 32;
constexpr std::size_t max_waiting_takes = 4 * db::Pool::max_waiting;

/// Refuses in a later task, so that a caller who tries again at once does not hold up the loop.
template <class T>
Awaitable<T> unavailable_later() {
  co_await sleep_for(0);
  co_return unavailable();
}

}  // namespace

Store::Store(Loop& loop, Metrics& metrics, db::Pool& pool, const std::string& address,
             LeaseTerms terms, int writers)
    : loop_(loop),
      metrics_(metrics),
      pool_(pool),
      relay_(loop, std::bind_front(&Notifier::send, &notifier_)),
      heartbeat_(loop, address, std::move(terms)),
      notifier_(loop, metrics, address, heartbeat_.channel(),
                std::bind_front(&Relay::receive, &relay_)),
      writer_(loop, metrics, address, writers) {}

std::vector<StoredTable> Store::take_orphans() {
  return sql::take_orphans(heartbeat_.connection(), heartbeat_.self(), {}, refused_takes_);
}

void Store::start(Watch watch) {
  auto on_roster = [this, lapse = watch.lapse, self = heartbeat_.self()](auto& roster) mutable {
    if (std::exchange(self, roster.self) != roster.self) {
      log::warning("this node was taken for dead, and has lost its tables",
                   {{"node", std::to_string(self)}});
      metrics_.count("lease_failures_total");
      lapse();
    }
    relay_.set_roster(roster.self, roster.nodes);
  };
  heartbeat_.start(std::move(watch.availability), on_roster, [this] { return writer_.stalled(); });
}

template <class T>
Awaitable<T> Store::under_lease(std::function<T(db::Connection&, NodeId)> query) {
  if (!available()) co_return co_await unavailable_later<T>();
  const NodeId self = heartbeat_.self();
  const auto job = [&](db::Connection& connection) { return query(connection, self); };
  auto answer = co_await pool_.run(db::Queue::tables, job);
  if (self != heartbeat_.self()) co_return unavailable();
  co_return answer;
}

Awaitable<std::vector<StoredTable>> Store::take_orphans(int limit) {
  return under_lease<std::vector<StoredTable>>([this, limit](auto& connection, NodeId self) {
    return sql::take_orphans(connection, self, limit, refused_takes_);
  });
}

Awaitable<std::vector<TableId>> Store::own_tables() {
  return under_lease<std::vector<TableId>>(sql::own_tables);
}

Awaitable<std::vector<sql::Holding>> Store::count_tables() {
  return under_lease<std::vector<sql::Holding>>(
      [](db::Connection& connection, NodeId /*self*/) { return sql::count_tables(connection); });
}

Awaitable<> Store::give_tables(std::vector<TableId> ids, NodeId to) {
  return under_lease<void>(
      [ids = std::move(ids), to, since = now()](auto& connection, NodeId self) {
        sql::give_tables(connection, self, ids, to, since);
      });
}

Awaitable<StoredTable> Store::take(TableId id) {
  if (takes_.size() >= max_waiting_takes) {
    metrics_.count("overflows_total", {"tables"});
    return unavailable_later<StoredTable>();
  }
  return suspend<StoredTable>([this, id = std::move(id)](auto done) {
    takes_.push_back({id, std::move(done)});
    take_next();
  });
}

void Store::take_next() {
  if (!takes_.empty() && !std::exchange(taking_, true)) spawn_essential(loop_, take_batch());
}

asio::awaitable<void> Store::take_batch() {
  std::vector<TableId> ids;
  std::vector<Take> batch;
  do {
    ids.push_back(takes_.front().id);
    batch.push_back(std::move(takes_.front()));
    takes_.pop_front();
  } while (!takes_.empty() && !batch.front().alone && batch.size() < taken_at_once);

  const auto query = [&](db::Connection& connection, NodeId self) {
    return sql::take_tables(connection, self, ids);
  };
  auto tables = co_await under_lease<std::vector<StoredTable>>(query);
  if (!tables && batch.size() > 1) {
    for (Take& each : batch) takes_.push_front({each.id, std::move(each.done), true});
    batch.clear();
  }
  taking_ = false;
  take_next();
  for (std::size_t i = 0; i < batch.size(); ++i) {
    batch[i].done(tables ? Result<StoredTable>(std::move((*tables)[i]))
                         : std::unexpected(tables.error()));
  }
}

}  // namespace sixfold::server
