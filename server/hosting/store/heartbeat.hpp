#pragma once

#include "server/db/reader.hpp"
#include "server/hosting/store/lease.hpp"
#include "server/runtime/backoff.hpp"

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
  Database& database() { return reader_.database(); }

  /// Calls `on_change` at each outage and after it, and `on_roster` now and at each answer.
  /// While `stalled` is true an answer is no sign of life, since no move can be stored.
  void start(OnChange on_change, OnRoster on_roster, std::function<bool()> stalled);

  /// From now on this node's tables stand still, and their clocks are charged no further.
  void stop_serving() { serving_ = false; }
  void end_lease(Completion<void> done);

  [[nodiscard]] NodeId self() const { return roster_.self; }
  [[nodiscard]] const std::string& channel() const { return lease_.channel(); }
  [[nodiscard]] bool available() const { return available_; }
  [[nodiscard]] Time last_up() const { return last_up_; }

 private:
  void beat();
  void on_answer(Time asked, Result<Roster> roster);
  void report(bool available);

  OnChange on_change_;
  OnRoster on_roster_;
  std::function<bool()> stalled_;
  Backoff pauses_;
  Roster roster_;
  Time last_up_ = 0;
  Time last_served_ = 0;  ///< What the lease says.
  Time recovered_at_ = 0;
  bool available_ = true;
  bool serving_ = true;
  Timer timer_;
  Lease lease_;  ///< For the reader's thread.
  Reader reader_;
};

}  // namespace sixfold::server
