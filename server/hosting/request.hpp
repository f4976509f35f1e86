#pragma once

#include <chrono>
#include <list>
#include <optional>

#include "engine-core/table/command.hpp"
#include "engine-core/table/table.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// A command or a read that waits for its table, and follows it from node to node.
struct TableRequest {
  static constexpr std::size_t max_waiting = 8192;  ///< At one table.

  std::optional<Command> command;
  Completion<Seq> executed;       ///< For a command.
  Completion<const Table*> read;  ///< Otherwise.
  bool relayed = false;           ///< It came from another node, and goes no further.
  int failures = 0;
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();

  /// Refuses the request if too many wait ahead of it. The server's own commands are few and are
  /// not sent again, so they always get in.
  [[nodiscard]] bool admit(std::size_t waiting, Metrics& metrics) {
    if (waiting < max_waiting || (command && command->id.empty())) return true;
    metrics.count("overflows_total", {"mailbox"});
    refuse({ErrorCode::unavailable, "this table is too busy"});
    return false;
  }

  void refuse(const Error& error) {
    if (command) return executed(std::unexpected(error));
    read(std::unexpected(error));
  }
};

using TableRequests = std::list<TableRequest>;

inline Error table_moved() {
  return {ErrorCode::unavailable, "the table has moved to another server"};
}

}  // namespace sixfold::server
