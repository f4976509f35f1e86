#include "server/hosting/store/ownership.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

constexpr const char* is_live = " status in ('waiting', 'playing') ";

/// Takes the tables that the rest of the condition picks, for the node $1. It waits for a former
/// owner's commit that is still in flight, and bars any later one.
constexpr const char* take = R"(
  update tables set owner = $1, epoch = epoch + 1, idle_since = coalesce(
    idle_since, (select last_up from nodes where nodes.id::text = tables.owner and ended), 0)
  where exists (select from nodes where nodes.id::text = $1 and not ended) and )";

// An array and not a join: a row that another node has just taken is checked against it anew.
constexpr const char* standing_leases = "array(select id::text from nodes where not ended)";

NodeId node_named(const std::string& owner) {
  NodeId node = 0;
  std::from_chars(owner.data(), owner.data() + owner.size(), node);
  return node;
}

/// Only a statement that starts after a table was taken is sure to see every event.
std::unordered_map<TableId, StoredTable> read_tables(db::Connection& connection, NodeId self,
                                                     const std::vector<TableId>& ids) {
  struct Row {
    TableId id;
    Epoch epoch;
    Time idle_since;
    std::string owner;
    bool live;
    StoredEvent event;
  };
  if (ids.empty()) return {};
  auto rows = connection.query<Row>(R"(
    select id, epoch, coalesce(idle_since, 0), owner,)"s +
                                        is_live + R"(, events.*
    from unnest($1::text[]) as wanted(id) join tables using (id),
      lateral ()" + select_events + "where table_id = tables.id order by seq offset 0) as events",
                                    ids);
  std::unordered_map<TableId, StoredTable> tables;
  for (Row& row : rows) {
    StoredTable& table = tables[row.id];
    if (table.events.empty()) {
      table = {.id = row.id, .epoch = row.epoch, .idle_since = row.idle_since};
      if (row.live && node_named(row.owner) != self) table.holder = node_named(row.owner);
    }
    table.events.push_back(std::move(row.event));
  }
  for (auto& [id, table] : tables) std::ranges::sort(table.events, {}, &StoredEvent::seq);
  return tables;
}

std::string select_orphans() {
  return "select id from tables where"s + is_live + "and owner <> all(" + standing_leases + ")";
}

std::vector<StoredTable> take_orphans_together(db::Connection& connection, NodeId self,
                                               std::optional<int> limit) {
  const auto taken =
      connection.query<TableId>(take + "id = any(array("s + select_orphans() +
                                    " limit $2 for no key update skip locked)) returning id",
                                self, limit);
  std::vector<StoredTable> tables;
  for (auto& [id, table] : read_tables(connection, self, taken)) {
    if (!table.holder) tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace

std::vector<StoredTable> take_tables(db::Connection& connection, NodeId self,
                                     std::span<const TableId> ids) {
  // Most are about to be created, and this is all that they cost.
  const auto known = connection.query<TableId>("select id from tables where id = any($1)", ids);
  if (!known.empty()) {
    connection.execute(take + "id = any($2) and"s + is_live + "and (owner = $1 or owner <> all(" +
                           standing_leases + "))",
                       self, known);
  }
  auto found = read_tables(connection, self, known);
  std::vector<StoredTable> tables;
  tables.reserve(ids.size());
  for (const TableId& id : ids) {
    auto table = found.extract(id);
    tables.push_back(table ? std::move(table.mapped()) : StoredTable{id});
  }
  return tables;
}

std::vector<StoredTable> take_orphans(db::Connection& connection, NodeId self,
                                      std::optional<int> limit, log::Throttle& refusals) {
  try {
    return take_orphans_together(connection, self, limit);
  } catch (const std::exception& error) {
    if (db::is_outage(error)) throw;
  }
  std::vector<StoredTable> tables;
  for (const TableId& id : connection.query<TableId>(select_orphans())) {
    if (limit && std::ssize(tables) == *limit) break;
    try {
      StoredTable table = std::move(take_tables(connection, self, {&id, 1}).front());
      if (!table.holder) tables.push_back(std::move(table));
    } catch (const std::exception& error) {
      if (db::is_outage(error)) throw;
      refusals.warning("a table cannot be taken", {{"table", id}, {"cause", error.what()}});
    }
  }
  return tables;
}

std::vector<TableId> own_tables(db::Connection& connection, NodeId self) {
  connection.script(R"(
    set local synchronous_commit = off;
    delete from lobby where table_id = any(array(
      select table_id from lobby where summary is null for update skip locked));
    delete from nodes where ended and id::text not in (select owner from tables where)"s +
                    is_live + ")");
  return connection.query<TableId>("select id from tables where owner = $1 and"s + is_live, self);
}

}  // namespace sixfold::server::sql
