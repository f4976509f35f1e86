#pragma once

#include "server/hosting/store/lease.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {

/// The server's hold on its database. It keeps the lease, learns who else has one, and notices an
/// outage even while no table is writing. It has a connection of its own, so that a queue of slow
/// queries does not look like an outage; and the loop drives it, so that a stuck loop does.
class Heartbeat {
 public:
  using OnChange = std::function<void(bool available, Time last_up)>;
  using OnRoster = std::function<void(const Roster& roster)>;

  /// Connects, migrates and takes a lease. Throws if it cannot.
  Heartbeat(Loop& loop, std::string address, LeaseTerms terms);

  /// For blocking use before `start`.
  db::Connection& connection() { return connection_; }

  /// Calls `on_change` at each outage and after it, and `on_roster` now and at each answer.
  /// While `stalled` is true an answer is no sign of life, since no move can be stored.
  void start(OnChange on_change, OnRoster on_roster, std::function<bool()> stalled);

  /// From now on this node takes no tables, and the clocks of its own are charged no further.
  void stop_serving() { serving_ = false; }

  /// Leaves the tables to the other nodes, or to the next start.
  Awaitable<> end_lease();

  /// Whether `end_lease` has finished, even if it failed.
  [[nodiscard]] bool lease_ended() const { return lease_ended_; }

  [[nodiscard]] NodeId self() const { return roster_.self; }
  [[nodiscard]] const std::string& channel() const { return lease_.channel(); }
  [[nodiscard]] bool available() const { return serving_ && available_; }
  [[nodiscard]] Time last_up() const { return last_up_; }

  /// When the database's machine last answered, if only with a refusal.
  [[nodiscard]] Time last_answer() const { return last_answer_; }

 private:
  asio::awaitable<void> beat();

  /// Runs it on the thread, and once more if it throws.
  Awaitable<> query(std::function<void()> work);
  void report(bool available);

  Loop& loop_;
  OnChange on_change_;
  OnRoster on_roster_;
  std::function<bool()> stalled_;
  Roster roster_;
  Time last_up_ = 0;
  Time last_answer_ = 0;
  Time last_served_ = 0;  ///< What the lease says.
  Time recovered_at_ = 0;
  bool available_ = true;
  bool serving_ = true;
  bool lease_ended_ = false;
  Timer silence_;
  log::Throttle failures_;
  db::Connection connection_;  ///< For the thread, like the lease.
  Lease lease_;
  asio::thread_pool thread_{1};
};

}  // namespace sixfold::server
