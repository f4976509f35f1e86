#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/db/connection.hpp"
#include "server/hosting/event_log.hpp"
#include "server/runtime/log.hpp"

// Which node has which table. A node takes nothing unless its own lease stands.
namespace sixfold::server::sql {

/// As EventLog::take, for each id in its order.
std::vector<StoredTable> take_tables(db::Connection& connection, NodeId self,
                                     std::span<const TableId> ids);

/// Takes live tables that no lease covers. One that the database refuses is logged and passed over.
std::vector<StoredTable> take_orphans(db::Connection& connection, NodeId self,
                                      std::optional<int> limit, log::Throttle& refusals);

/// The live tables of this node. On the way it removes the rows that have done their job: ended
/// leases that cover no table, and what only a live table needs of those that are over.
std::vector<TableId> own_tables(db::Connection& connection, NodeId self);

struct Holding {
  NodeId node = 0;
  std::size_t tables = 0;
};

/// The live tables of each node whose lease stands.
std::vector<Holding> count_tables(db::Connection& connection);

/// Passes these tables, which this node has stopped driving, to another node if its lease stands.
void give_tables(db::Connection& connection, NodeId self, std::span<const TableId> ids, NodeId to,
                 Time idle_since);

}  // namespace sixfold::server::sql
