#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"
#include "server/eventlog/log_encoder.hpp"

namespace sixfold::server {

namespace eventlog {

/// All that the database has of one table's events.
struct StoredLog {
  std::vector<std::string> runs;  ///< Oldest first. They may overlap.
  std::vector<Participant> participants;
  Seq chunked = 0;  ///< The last event that is stored other than in the tail.
};

// Both throw if the log is damaged.
std::vector<Event> events_of(StoredLog log);
Table replay(const TableId& id, StoredLog log);

}  // namespace eventlog

namespace sql {

/// For each id in its order, all as of one moment, and with the names that accounts have now.
std::vector<eventlog::StoredLog> read_logs(db::Connection& connection,
                                           std::span<const TableId> ids);

/// The table as its stored events make it. Throws if they are damaged.
std::optional<Table> replay(db::Connection& connection, const TableId& id);

/// Removes from these tables' logs the ids of the account's commands, which could link its games.
/// Call it before the tables are given to another account, or to none.
void forget_commands(db::Connection& connection, std::span<const TableId> ids,
                     const std::string& account_id);

}  // namespace sql

}  // namespace sixfold::server
