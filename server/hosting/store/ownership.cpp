#include "server/hosting/store/ownership.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "server/eventlog/stored_log.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

/// Takes the tables that the rest of the condition picks, for the node $1. It waits for a former
/// owner's commit that is still in flight, and bars any later one.
constexpr const char* take = R"(
  update live_tables t set owner = $1, epoch = epoch + 1, idle_since = coalesce(
    idle_since, (select last_up from nodes where nodes.id::text = t.owner and ended), 0)
  where exists (select from nodes where nodes.id::text = $1 and not ended) and tail is not null
    and )";

// An array and not a join: a row that another node has just taken is checked against it anew.
constexpr const char* standing_leases = "array(select id::text from nodes where not ended)";

NodeId node_named(const std::string& owner) {
  NodeId node = 0;
  std::from_chars(owner.data(), owner.data() + owner.size(), node);
  return node;
}

/// Only a statement that starts after a table was taken is sure to see every event. The events are
/// replayed here, which spares the loop.
std::vector<StoredTable> read_tables(db::Connection& connection, NodeId self,
                                     std::span<const TableId> ids) {
  if (ids.empty()) return {};
  std::vector<StoredTable> tables;
  tables.reserve(ids.size());
  for (const TableId& id : ids) tables.push_back({Table(id)});
  // Before the logs, so that an epoch is never newer than the events that it comes with.
  const auto holds = connection.query<std::tuple<std::size_t, Epoch, Time, std::string>>(R"(
    select n, epoch, coalesce(idle_since, 0), owner
    from unnest($1::text[]) with ordinality as wanted(id, n),
      lateral (select * from live_tables where id = wanted.id and tail is not null offset 0) t)",
                                                                                         ids);
  for (const auto& [number, epoch, idle_since, owner] : holds) {
    StoredTable& stored = tables.at(number - 1);
    stored.epoch = epoch;
    stored.idle_since = idle_since;
    if (node_named(owner) != self) stored.holder = node_named(owner);
  }
  auto logs = read_logs(connection, ids);
  for (auto [stored, log] : std::views::zip(tables, logs)) {
    stored.chunked = log.chunked;
    try {
      stored.table = eventlog::replay(stored.table.id(), std::move(log));
      if (!stored.table.live()) stored.holder.reset();
    } catch (const std::exception& error) {
      stored.damage = error.what();
    }
  }
  return tables;
}

std::string select_orphans() {
  return "select id from live_tables where tail is not null and owner <> all("s + standing_leases +
         ")";
}

std::vector<StoredTable> take_orphans_together(db::Connection& connection, NodeId self,
                                               std::optional<int> limit) {
  const auto taken =
      connection.query<TableId>(take + "id = any(array("s + select_orphans() +
                                    " limit $2 for no key update skip locked)) returning id",
                                self, limit);
  auto tables = read_tables(connection, self, taken);
  std::erase_if(tables, [](const StoredTable& table) { return table.holder.has_value(); });
  return tables;
}

}  // namespace

std::vector<StoredTable> take_tables(db::Connection& connection, NodeId self,
                                     std::span<const TableId> ids) {
  const auto known = connection.query<TableId>("select id from tables where id = any($1)", ids);
  if (!known.empty()) {
    connection.execute(
        take + "id = any($2) and (owner = $1 or owner <> all("s + standing_leases + "))", self,
        known);
  }
  auto found = read_tables(connection, self, known);
  std::vector<StoredTable> tables;
  tables.reserve(ids.size());
  for (const TableId& id : ids) {
    const std::size_t index = std::ranges::find(known, id) - known.begin();
    tables.push_back(index < found.size() ? std::move(found[index]) : StoredTable{Table(id)});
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
  // A table's last commit may have to be repeated. So its row stays for one more round, marked by
  // idle_since, and only its own node removes it while that has a lease.
  connection.execute(R"(
    with lobby_rows as (
      delete from lobby where table_id = any(array(
        select table_id from lobby where summary is null for update skip locked))
    ), ended as (
      select id, idle_since is not null as marked from live_tables
      where tail is null and (owner = $1 or owner <> all()"s +
                         standing_leases + R"()) for update skip locked
    ), marked as (
      update live_tables set idle_since = 0 where id = any(array(select id from ended where not marked))
    ), removed as (
      delete from live_tables where id = any(array(select id from ended where marked))
    ), leases as (
      delete from nodes
      where ended and id::text not in (select owner from live_tables where tail is not null)
    )
    select set_config('synchronous_commit', 'off', true))",
                     self);
  return connection.query<TableId>(
      "select id from live_tables where owner = $1 and tail is not null", self);
}

std::vector<Holding> count_tables(db::Connection& connection) {
  return connection.query<Holding>(R"(
    select n.id, coalesce(held.count, 0) from nodes n left join (
      select owner, count(*) from live_tables where tail is not null group by owner
    ) held on held.owner = n.id::text
    where not n.ended)");
}

void give_tables(db::Connection& connection, NodeId self, std::span<const TableId> ids, NodeId to,
                 Time idle_since) {
  connection.execute(R"(
    update live_tables set owner = $3, epoch = epoch + 1, idle_since = coalesce(idle_since, $4)
    where id = any($2) and owner = $1 and tail is not null
      and exists (select from nodes where nodes.id::text = $3 and not ended))",
                     self, ids, to, idle_since);
}

}  // namespace sixfold::server::sql
