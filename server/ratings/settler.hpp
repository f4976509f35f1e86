#pragma once

#include <mutex>

#include "server/db/pool.hpp"
#include "server/hosting/directory.hpp"
#include "server/ratings/settlement.hpp"
#include "server/runtime/backoff.hpp"

namespace sixfold::server {

/// Settles each finished table exactly once: it writes the result and changes the ratings.
///
/// It relies on no list of what is due. It asks the database for finished tables that are not
/// marked as settled, and marks each in the transaction that settles it, so a crash anywhere loses
/// and repeats nothing. A job that joins db::Queue::results after a table has finished on this node
/// sees the result, unless the database has been away.
class Settler final : public TableObserver {
 public:
  /// Starts on what an earlier run has left.
  Settler(Loop& loop, db::Pool& pool);

  /// Answers when nothing is left to settle.
  Awaitable<> catch_up();

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;
  void on_released(const TableId& /*id*/) override {}

 private:
  /// Catches up, and sets the time of the next sweep.
  Awaitable<> sweep();

  /// Returns whether more may be left.
  bool settle_batch(db::Connection& db);

  Loop& loop_;
  db::Pool& pool_;
  Backoff pauses_;
  Timer next_sweep_;
  std::mutex mutex_;                  ///< For the next member.
  std::vector<Settlement> finished_;  ///< Since the last batch began. They need no replay.

  // Only `settle_batch` touches these.
  std::vector<TableId> damaged_;  ///< Passed over for a while.
  Time damaged_at_ = 0;           ///< Of the last of those.
  Time next_batch_ = 0;
};

}  // namespace sixfold::server
