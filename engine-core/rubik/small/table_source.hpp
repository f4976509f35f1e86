#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik::small {

/// The store and the watcher of one preparation of `count` tables. A table is stored with a
/// checksum after it, of the tables' version, its name and its bytes.
class TableSource {
 public:
  static constexpr std::size_t checksum_size = 8;

  TableSource(const TableStore& store, const Watcher& watcher, int count)
      : store_(store), watcher_(watcher), count_(count) {}

  /// The stored table, if it has `size` bytes and then the right checksum.
  [[nodiscard]] std::optional<std::vector<std::byte>> load(std::string_view name,
                                                           std::size_t size) const;
  /// Writes the checksum over the last `checksum_size` bytes, and stores the table.
  void save(std::string_view name, std::vector<std::byte>& bytes) const;

  /// `done` is the share of the present table. False if the work is cancelled.
  [[nodiscard]] bool report(double done = 0) const {
    return report_progress(watcher_, "tables", (finished_ + done) / count_);
  }
  void finish_table() { ++finished_; }

 private:
  const TableStore& store_;
  const Watcher& watcher_;
  int count_;
  int finished_ = 0;
};

}  // namespace sixfold::rubik::small
