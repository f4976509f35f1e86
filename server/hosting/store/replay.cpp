#include "server/hosting/store/replay.hpp"

#include "server/hosting/store/stored_event.hpp"

namespace sixfold::server::sql {

std::optional<Table> replay(db::Connection& db, const TableId& id) {
  const auto events =
      db.query<StoredEvent>(std::string(select_events) + "where table_id = $1 order by seq", id);
  if (events.empty()) return std::nullopt;
  Table table(id);
  for (const StoredEvent& event : events) table.apply(from_stored(event));
  return table;
}

}  // namespace sixfold::server::sql
