#pragma once

#include <atomic>
#include <limits>
#include <span>
#include <thread>
#include <vector>

#include "server/db/connection.hpp"
#include "server/hosting/event_log.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// Group commit. One thread takes all the appends that have gathered while it waited for the last
/// commit, and stores them in one transaction. The queue holds one append per table at most.
class Writer {
 public:
  Writer(Loop& loop, Metrics& metrics, std::string address);
  ~Writer();

  /// As EventLog::append, under the lease `owner`.
  Awaitable<EventLog::Appended> append(NodeId owner, StoredTable more, std::string_view status);

  /// Appends that have not been answered.
  [[nodiscard]] std::size_t waiting() const { return in_flight_; }

  /// Whether the commit under way has failed, or hangs.
  [[nodiscard]] bool stalled() const { return now() >= stalls_at_; }

 private:
  struct Append {
    NodeId owner = 0;
    StoredTable more;
    std::string status;
    Completion<EventLog::Appended> done;
    EventLog::Appended outcome = EventLog::Appended::committed;
  };
  using Batch = std::span<Append>;
  static constexpr Time never = std::numeric_limits<Time>::max();

  void write_until_closed();

  /// Tries until each append has its outcome. False if the writer is closed first.
  bool write_with_retries(Batch batch);

  /// After the database has refused the batch: finds the appends at fault, and writes the others.
  bool bisect(Batch batch, const std::exception& refusal);

  /// One attempt, which gives each append its outcome or throws.
  void write(Batch batch);

  Loop& loop_;
  Metrics& metrics_;
  db::Connection connection_;
  std::size_t in_flight_ = 0;
  std::atomic<Time> stalls_at_ = never;
  WorkQueue<Append> queue_;
  std::jthread thread_;
};

}  // namespace sixfold::server
