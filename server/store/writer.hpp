#pragma once

#include <set>
#include <thread>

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
  Writer(Loop& loop, Metrics& metrics, std::string address, std::string owner);
  ~Writer();

  /// As EventLog::append.
  void append(StoredTable more, std::string_view status, EventLog::OnAppended done);

  /// Whether every append has been answered.
  [[nodiscard]] bool idle() const { return in_flight_ == 0; }

 private:
  struct Append {
    StoredTable more;
    std::string status;
    EventLog::OnAppended done;
  };
  using Batch = std::deque<Append>;

  void write_until_closed();

  /// Returns the tables that were written, which are those that this server still holds.
  std::set<TableId> write(const Batch& batch);

  /// Tries until it succeeds. Empty if the writer is closed first.
  std::optional<std::set<TableId>> write_stubbornly(const Batch& batch);

  Loop& loop_;
  Metrics& metrics_;
  Database database_;
  std::string owner_;
  std::size_t in_flight_ = 0;
  WorkQueue<Append> queue_;
  std::jthread thread_;
};

}  // namespace sixfold::server
