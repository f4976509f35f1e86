#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <limits>
#include <mutex>
#include <thread>
#include <vector>

#include "server/hosting/store/append_query.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// Group commit. Whichever of its threads is free takes all the appends that have gathered, and
/// stores them in one transaction on its own connection. A table has one append in flight at most,
/// so commits need no order among themselves, and the queue is as bounded as the tables.
class Writer {
 public:
  Writer(Loop& loop, Metrics& metrics, const std::string& address, int connections);
  ~Writer();

  /// As EventLog::append, under the lease `owner`.
  void append(NodeId owner, Append more, EventLog::Done done);

  /// Appends that have not been answered.
  [[nodiscard]] std::size_t waiting() const { return in_flight_; }

  /// Whether a commit under way has failed, or hangs.
  [[nodiscard]] bool stalled() const;

 private:
  using Clock = std::chrono::steady_clock;
  using Appends = std::span<sql::OwnedAppend>;
  static constexpr Time never = std::numeric_limits<Time>::max();

  struct Batch {
    std::vector<sql::OwnedAppend> appends;
    std::vector<EventLog::Done> done;  ///< For each of those.
  };

  struct Lane {
    explicit Lane(std::string address) : connection(std::move(address), sql::append_settings) {}

    db::Connection connection;
    std::atomic<Time> stalls_at = never;
  };

  /// Waits for the next commit's turn and its appends. Empty once the writer is closed.
  Batch gather();
  void write_until_closed(Lane& lane);

  /// Tries until each append has its outcome. False if the writer is closed first.
  bool write_with_retries(Lane& lane, Appends appends);

  /// After the database has refused them: finds the appends at fault, and writes the others.
  bool bisect(Lane& lane, Appends appends, const std::exception& refusal);

  Loop& loop_;
  Metrics& metrics_;
  std::size_t in_flight_ = 0;
  Batch unqueued_;  ///< Those of the loop's present turn, which are queued together.
  WorkQueue<Batch> queue_;
  std::mutex gathering_;  ///< Held by the one thread that gathers, for the next member too.
  Clock::time_point next_commit_;
  std::atomic<int> committing_ = 0;
  std::mutex retrying_;  ///< In an outage one thread tries again, and the others wait for it.
  std::deque<Lane> lanes_;
  std::vector<std::jthread> threads_;
};

}  // namespace sixfold::server
