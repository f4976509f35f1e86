#include "server/hosting/store/custody.hpp"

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
std::vector<StoredTable> read_tables(Database& database, NodeId self, const Database::Texts& ids) {
  if (ids.empty()) return {};
  auto rows = database.run(R"(
    select id, epoch, coalesce(idle_since, 0), owner,)"s +
                               is_live + R"(, events.*
    from unnest($1::text[]) as wanted(id) join tables using (id),
      lateral ()" + select_events +
                               "where table_id = tables.id order by seq offset 0) as events",
                           {ids});
  std::vector<StoredTable> tables;
  std::unordered_map<TableId, std::size_t> places;
  for (auto& row : rows) {
    const auto [place, is_new] = places.try_emplace(row[0], tables.size());
    if (is_new) {
      tables.push_back(
          {.id = row[0], .epoch = std::stoll(row[1]), .idle_since = std::stoll(row[2])});
      if (row[4] == "t" && node_named(row[3]) != self) tables.back().holder = node_named(row[3]);
    }
    tables[place->second].events.push_back(stored_event_in(std::span(row).subspan(5)));
  }
  for (StoredTable& table : tables) {
    if (!std::ranges::is_sorted(table.events, {}, &StoredEvent::seq)) {
      std::ranges::sort(table.events, {}, &StoredEvent::seq);
    }
  }
  return tables;
}

Database::Texts first_fields(const Database::Rows& rows) {
  Database::Texts fields;
  for (const auto& row : rows) fields.push_back(row[0]);
  return fields;
}

std::vector<StoredTable> take_orphans_together(Database& database, NodeId self,
                                               std::optional<int> limit) {
  const auto taken = database.run(
      take + "id = any(array(select id from tables where"s + is_live + "and owner <> all(" +
          standing_leases + ") limit $2 for no key update skip locked)) returning id",
      {std::to_string(self), limit.transform([](int most) { return std::to_string(most); })});
  auto tables = read_tables(database, self, first_fields(taken));
  std::erase_if(tables, [](const StoredTable& table) { return table.holder.has_value(); });
  return tables;
}

}  // namespace

std::vector<StoredTable> take_tables(Database& database, NodeId self,
                                     std::span<const TableId> ids) {
  // Most are about to be created, and this is all that they cost.
  const auto known = database.run_prepared("select id from tables where id = any($1)",
                                           {Database::Texts(ids.begin(), ids.end())});
  const Database::Texts known_ids = first_fields(known);
  if (!known.empty()) {
    database.run(take + "id = any($2) and"s + is_live + "and (owner = $1 or owner <> all(" +
                     standing_leases + "))",
                 {std::to_string(self), known_ids});
  }
  std::unordered_map<TableId, StoredTable> found;
  for (StoredTable& table : read_tables(database, self, known_ids)) {
    const TableId id = table.id;
    found.emplace(id, std::move(table));
  }
  std::vector<StoredTable> tables;
  tables.reserve(ids.size());
  for (const TableId& id : ids) {
    auto table = found.extract(id);
    tables.push_back(table ? std::move(table.mapped()) : StoredTable{id});
  }
  return tables;
}

std::vector<StoredTable> take_orphans(Database& database, NodeId self, std::optional<int> limit,
                                      log::Throttle& refusals) {
  try {
    return take_orphans_together(database, self, limit);
  } catch (const std::exception& error) {
    if (is_outage(error)) throw;
  }
  std::vector<StoredTable> tables;
  const auto orphans = database.run("select id from tables where"s + is_live + "and owner <> all(" +
                                    standing_leases + ")");
  for (const auto& row : orphans) {
    if (limit && std::ssize(tables) == *limit) break;
    try {
      StoredTable table = std::move(take_tables(database, self, row).front());
      if (!table.holder) tables.push_back(std::move(table));
    } catch (const std::exception& error) {
      if (is_outage(error)) throw;
      refusals.warning("a table cannot be taken", {{"table", row[0]}, {"cause", error.what()}});
    }
  }
  return tables;
}

std::vector<TableId> own_tables(Database& database, NodeId self) {
  database.run(R"(
    set local synchronous_commit = off;
    delete from lobby where table_id = any(array(
      select table_id from lobby where summary is null for update skip locked));
    delete from nodes where ended and id::text not in (select owner from tables where)"s +
               is_live + ")");
  const auto rows =
      database.run("select id from tables where owner = $1 and"s + is_live, {std::to_string(self)});
  const Database::Texts ids = first_fields(rows);
  return {ids.begin(), ids.end()};
}

std::vector<StoredSummary> summaries(Database& database) {
  std::vector<StoredSummary> all;
  for (auto& row :
       database.run("select table_id, seq, summary, origin from lobby where summary is not null")) {
    all.push_back({std::move(row[0]), std::stoi(row[1]), std::move(row[2]), std::move(row[3])});
  }
  return all;
}

std::vector<SessionKey> ended_sessions(Database& database, std::span<const SessionKey> sessions) {
  Database::Texts accounts, ids;
  for (const auto& [account_id, id] : sessions) {
    accounts.push_back(account_id);
    ids.push_back(id);
  }
  std::vector<SessionKey> ended;
  auto rows = database.run(R"(
    select * from unnest($1::text[], $2::text[]) as s(account_id, id)
    where not exists (select from sessions where account_id = s.account_id and id = s.id)
      and not exists (select from api_tokens where account_id = s.account_id and id = s.id))",
                           {accounts, ids});
  for (auto& row : rows) ended.push_back({std::move(row[0]), std::move(row[1])});
  return ended;
}

}  // namespace sixfold::server::sql
