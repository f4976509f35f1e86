#pragma once

#include <deque>

#include "server/db/pool.hpp"
#include "server/hosting/relay/notifier.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/hosting/store/heartbeat.hpp"
#include "server/hosting/store/ownership.hpp"
#include "server/hosting/store/writer.hpp"

namespace sixfold::server {

/// Tables and their events in PostgreSQL, and this server's place among those that share it.
class Store final : public EventLog {
 public:
  struct Watch {
    /// The database has stopped answering or storing, or is back.
    std::function<void(bool available, Time last_up)> availability;

    /// Another node has ended this one's lease. It has a new one, which covers no table.
    std::function<void()> lapse;
  };

  /// Connects, applies the migrations and takes a lease.
  Store(Loop& loop, Metrics& metrics, db::Pool& pool, const std::string& address,
        LeaseTerms terms = {}, int writers = 1);

  [[nodiscard]] Relay& relay() { return relay_; }
  [[nodiscard]] Heartbeat& heartbeat() { return heartbeat_; }

  /// All of them. It blocks, so it is for use before `start`.
  std::vector<StoredTable> take_orphans();

  /// Starts to renew the lease, and to talk with the other nodes.
  void start(Watch watch);

  // As in ownership.hpp.
  Awaitable<std::vector<StoredTable>> take_orphans(int limit);
  Awaitable<std::vector<TableId>> own_tables();
  Awaitable<std::vector<sql::Holding>> count_tables();
  Awaitable<> give_tables(std::vector<TableId> ids, NodeId to);

  /// Whether the database answers and stores, and the store serves.
  [[nodiscard]] bool available() const { return heartbeat_.available(); }

  /// Appends that have not been answered.
  [[nodiscard]] std::size_t waiting() const { return writer_.waiting(); }
  [[nodiscard]] bool idle() const { return waiting() == 0; }
  [[nodiscard]] std::size_t waiting_reads() const {
    return takes_.size() + pool_.waiting(db::Queue::tables);
  }

  void append(Append more, Done done) override {
    writer_.append(heartbeat_.self(), std::move(more), std::move(done));
  }
  [[nodiscard]] Time last_up() const override { return heartbeat_.last_up(); }
  Awaitable<StoredTable> take(TableId id) override;

 private:
  struct Take {
    TableId id;
    Completion<StoredTable> done;
    bool alone = false;  ///< It has failed in a batch, perhaps for another table's fault.
  };

  /// Queries in the name of the present lease. The answer is void if that has ended meanwhile.
  template <class T>
  Awaitable<T> under_lease(std::function<T(db::Connection&, NodeId)> query);

  /// Takes that gather while others are on their way share their queries.
  void take_next();
  asio::awaitable<void> take_batch();

  Loop& loop_;
  Metrics& metrics_;
  db::Pool& pool_;
  std::deque<Take> takes_;
  bool taking_ = false;
  log::Throttle refused_takes_;  ///< For one query at a time, on its thread.
  Relay relay_;
  Heartbeat heartbeat_;
  Notifier notifier_;
  Writer writer_;
};

}  // namespace sixfold::server
