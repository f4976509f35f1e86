#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/db/database.hpp"

// How the operator's commands reach running servers.
namespace sixfold::server::sql {

/// 0 for a database that no server has used.
std::size_t schema_version(Database& database);

/// Throws a SetupError if this release cannot read that schema. `what` starts the message.
void refuse_newer(const std::string& what, std::size_t version);

/// False if a server is running. Otherwise none can start until this connection ends.
bool keep_servers_out(Database& database);

/// Whether a server is running.
bool is_served(Database& database);

struct Orders {
  std::int64_t last_id = 0;
  std::vector<std::string> accounts;  ///< Whose sockets are to be closed.
  std::vector<std::string> tables;    ///< To be ended, and still live.
  std::optional<std::string> announcement;
  int open_reports = 0;
  std::size_t schema_version = 0;
};

/// What stands now, and the accounts ordered since `after`: none, without it.
Orders orders_after(Database& database, std::optional<std::int64_t> after);

/// Adds an order to the open transaction. `kind` is "end-table" or "end-sessions".
void add_order(Database& database, const std::string& kind, const std::string& subject);

/// Has whichever server holds the table close it, now or when one next runs.
void order_end(Database& database, const std::string& table_id);

/// "waiting", "playing", "finished" or "closed"; nothing if there is no such table.
std::optional<std::string> table_status(Database& database, const std::string& id);

/// Sets the announcement for so many minutes or, with no text, takes it back.
void announce(Database& database, const std::optional<std::string>& text, int minutes);

}  // namespace sixfold::server::sql
