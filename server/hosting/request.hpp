#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <optional>

#include "engine-core/base/error.hpp"
#include "engine-core/table/command.hpp"
#include "engine-core/table/table.hpp"

namespace sixfold::server {

/// Hears how a command ended, after its events are stored and told.
using OnExecuted = std::move_only_function<void(Result<Seq>)>;

/// Looks at a table. It sees stored events only, and must not keep the pointer.
using OnRead = std::move_only_function<void(Result<const Table*>)>;

/// A command or a read that waits for its table, and follows it from node to node.
struct TableRequest {
  /// More than this many at one table are refused as `unavailable`.
  static constexpr std::size_t max_waiting = 8192;

  std::optional<Command> command;
  OnExecuted executed;   ///< For a command.
  OnRead read;           ///< Otherwise.
  bool relayed = false;  ///< It came from another node, and goes no further.
  int failures = 0;
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();

  /// The server's own commands are few and are not sent again, so they always get in.
  [[nodiscard]] bool fits_behind(std::size_t waiting) const {
    return waiting < max_waiting || (command && command->id.empty());
  }

  void refuse(const Error& refusal) {
    if (command) return executed(std::unexpected(refusal));
    read(std::unexpected(refusal));
  }
};

using TableRequests = std::list<TableRequest>;

}  // namespace sixfold::server
