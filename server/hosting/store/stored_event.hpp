#pragma once

#include <optional>
#include <string>

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"

namespace sixfold::server {

/// A row of `events`, with its row of `participants`.
struct StoredEvent {
  Seq seq = 0;
  std::string text;  ///< What clients receive, without the account that it names.
  std::string cause;
  std::optional<Account> account;  ///< Empty if it names none, or one that is deleted.
  std::optional<std::string> was;  ///< The id that `account` replaces, if that is another.
};

/// Selects StoredEvents, with the names that accounts have now. Add a condition on `table_id`.
constexpr const char* select_events = R"(
  select seq, body, coalesce(cause, ''), account_id, a.name, a.password_hash is null, a.bot, was_id
  from events left join participants using (table_id, seq) left join accounts a on a.id = account_id
)";

StoredEvent to_stored(const Event& event);

/// Throws if the event is damaged.
Event from_stored(const StoredEvent& stored);

namespace sql {

/// The table as its stored events make it. Throws if they are damaged.
std::optional<Table> replay(db::Connection& connection, const TableId& id);

}  // namespace sql

}  // namespace sixfold::server
