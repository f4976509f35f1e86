#pragma once

#include <vector>

#include "server/db/reader.hpp"
#include "server/hosting/directory.hpp"
#include "server/runtime/backoff.hpp"

namespace sixfold::server {

/// Settles each finished table exactly once: it writes the result and changes the ratings.
///
/// It keeps no list of what is due. It asks the database for finished tables that are not marked
/// as settled, and marks each in the transaction that settles it, so a crash anywhere loses and
/// repeats nothing.
class Ledger final : public TableObserver {
 public:
  /// Starts on what an earlier run has left.
  Ledger(Loop& loop, std::string address);

  /// The reader that it works on. A query asked there after a table has finished sees the result,
  /// unless the database has been away.
  [[nodiscard]] Reader& reader() { return reader_; }

  /// Answers when nothing is left to settle.
  void catch_up(Completion<void> done);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  void catch_up_stubbornly();

  /// Returns whether more may be left.
  bool settle_batch(Database& database);

  Backoff pauses_;
  Timer retry_;
  std::vector<TableId> damaged_;  ///< Passed over for a while. For the reader's thread.
  Time damaged_at_ = 0;           ///< Of the last of those.
  Reader reader_;
};

}  // namespace sixfold::server
