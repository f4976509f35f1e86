#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/table/table.hpp"
#include "server/eventlog/log_encoder.hpp"
#include "server/hosting/relay/node.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server {

/// Rises each time a server takes a table. Only a write with the latest epoch is stored.
using Epoch = std::int64_t;
constexpr Epoch first_epoch = 1;

struct StoredTable {
  Table table;
  Epoch epoch = first_epoch;
  Seq chunked = 0;  ///< As in eventlog::StoredLog.

  /// Why the log cannot be read, if it cannot. The table then has no events.
  std::optional<std::string> damage;

  /// Of a table that is taken: when its last holder was last known to be serving. If that is
  /// unknown it is 0, and the whole turn is free.
  Time idle_since = 0;

  /// Of a live table that could not be taken: the node that holds it.
  std::optional<NodeId> holder;
};

/// New events of one table.
struct Append {
  /// What the lobby, and queries that read no log, know of a table.
  struct Listing {
    Status status = Status::waiting;
    bool started = false;
    Time at = 0;
    std::string summary;  ///< Empty once the table is over.
    std::string origin;   ///< With the first events: that of command::Create.
  };

  TableId id;
  Epoch epoch = first_epoch;
  eventlog::LogChange log;
  std::optional<Listing> listing;  ///< If it changes, as it does with a table's first events.
};

/// Where tables' events are kept.
class EventLog {
 public:
  enum class Appended {
    committed,
    fenced,   ///< Another server has taken the table since, and nothing was written.
    refused,  ///< The database works, but will not have these events.
  };

  using Done = std::move_only_function<void(Appended)>;

  /// No sign of life from the database for this long is an outage, whichever side has stalled.
  static constexpr Millis silence_time = 2000;

  virtual ~EventLog() = default;

  /// Adds the events, all or none, to a table that is new or held with `more.epoch`. It tries
  /// until it knows the outcome, however long the database is away, and calls `done` in a
  /// later task. A table has one append in flight at most.
  virtual void append(Append more, Done done) = 0;

  /// The latest moment at which the database is known to have been answering.
  [[nodiscard]] virtual Time last_up() const = 0;

  /// Reads a table, and takes it under a new epoch if it is live and no other node's lease covers
  /// it. With no such table, the answer has no events and the first epoch. It always waits.
  virtual Awaitable<StoredTable> take(TableId id) = 0;
};

}  // namespace sixfold::server
