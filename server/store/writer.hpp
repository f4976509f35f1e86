#pragma once

#include <thread>
#include <vector>

#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queue.hpp"
#include "server/store/database.hpp"
#include "server/tables/event_log.hpp"

namespace sixfold::server {

/// Group commit. One thread takes all the appends that have gathered while it waited for the last
/// commit, and stores them in one transaction. The queue holds one append per table at most.
class Writer {
 public:
  Writer(Loop& loop, Metrics& metrics, std::string address);
  ~Writer();

  /// As EventLog::append, under the lease `owner`.
  void append(NodeId owner, StoredTable more, std::string_view status, EventLog::OnAppended done);

  /// Appends that have not been answered.
  [[nodiscard]] std::size_t waiting() const { return in_flight_; }

 private:
  struct Append {
    std::string owner;
    StoredTable more;
    std::string status;
    EventLog::OnAppended done;
  };
  using Batch = std::deque<Append>;

  void write_until_closed();

  /// Returns for each append whether it was written, which means that its lease still held it.
  std::vector<bool> write(const Batch& batch);

  /// Tries until it succeeds. Empty if the writer is closed first.
  std::optional<std::vector<bool>> write_stubbornly(const Batch& batch);

  Loop& loop_;
  Metrics& metrics_;
  Database database_;
  std::size_t in_flight_ = 0;
  WorkQueue<Append> queue_;
  std::jthread thread_;
};

}  // namespace sixfold::server
