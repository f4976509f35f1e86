#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/accounts/session_key.hpp"
#include "server/hosting/event_log.hpp"
#include "server/hosting/store/lease.hpp"
#include "server/hosting/summary.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

class Relay;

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
  Store(Loop& loop, Metrics& metrics, const std::string& address, LeaseTerms terms = {});
  ~Store() override;

  [[nodiscard]] Relay& relay();

  // These two block, so they are for use before `start`.
  std::vector<StoredTable> take_orphans();
  std::vector<StoredSummary> summaries();

  /// Starts to renew the lease, and to talk with the other nodes.
  void start(Watch watch);

  // As in custody.hpp.
  void take_orphans(int limit, Completion<std::vector<StoredTable>> done);
  void own_tables(Completion<std::vector<TableId>> done);
  void summaries(Completion<std::vector<StoredSummary>> done);
  void ended_sessions(std::vector<SessionKey> sessions, Completion<std::vector<SessionKey>> done);

  /// Takes no more tables, and charges those that it has no further.
  void stop_serving();

  /// Leaves its tables to the other nodes, or to the next start.
  void end_lease(Completion<void> done);

  /// Whether the database answers and stores, and the store serves.
  [[nodiscard]] bool available() const;

  /// Appends that have not been answered.
  [[nodiscard]] std::size_t waiting() const;
  [[nodiscard]] std::size_t waiting_reads() const;
  [[nodiscard]] bool idle() const { return waiting() == 0; }

  void append(StoredTable more, std::string_view status, OnAppended done) override;
  [[nodiscard]] Time last_up() const override;
  void take(TableId id, Completion<StoredTable> done) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
