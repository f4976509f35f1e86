#pragma once

#include <set>

#include "server/hosting/directory.hpp"

namespace sixfold::server {

/// After a restart, or a node's death, all players come back at once, and on a large site the last
/// of them wait for longer than a table's grace. While they are still pouring in, this renews the
/// grace of each side to move that is not back yet.
class Reconnections {
 public:
  /// Fewer returns than this between two checks are no queue: whoever is still away could be here.
  static constexpr std::size_t least_flood = 10;
  static constexpr Millis check_interval = 1000;

  Reconnections(Loop& loop, Directory& directory) : directory_(directory), next_check_(loop) {}

  /// These accounts had no way to the table, through no fault of theirs.
  void expect(const TableId& id, std::set<std::string> account_ids);

  void on_arrival(const TableId& id, const std::string& account_id);

  /// Whether the account may be in the queue, and so should not count as away yet.
  [[nodiscard]] bool may_be_queuing(const TableId& id, const std::string& account_id) const;

 private:
  /// However the players come, no clock stands for longer.
  static constexpr Millis longest_wait = 120'000;

  struct Expected {
    std::set<std::string> account_ids;
    Time since = 0;
  };

  void check();

  Directory& directory_;
  boost::unordered_node_map<TableId, Expected> expected_;
  std::size_t returns_ = 0;  ///< Since the last check.
  bool flood_ = false;       ///< At the last check.
  Timer next_check_;
};

}  // namespace sixfold::server
