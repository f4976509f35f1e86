#pragma once

#include <cstdint>

#include "server/db/connection.hpp"

// How the operator's commands reach running servers.
namespace sixfold::server::admin {

struct Orders {
  std::int64_t last_id = 0;
  std::vector<std::string> accounts;  ///< Whose sockets are to be closed.
  std::vector<std::string> tables;    ///< To be ended, and still live.
  std::optional<std::string> announcement;
  int open_reports = 0;
  std::size_t schema_version = 0;
};

/// What stands now, and the accounts ordered since `after`: none, without it.
Orders orders_after(db::Connection& connection, std::optional<std::int64_t> after);

/// Adds an order to the open transaction. `kind` is "end-table" or "end-sessions".
void add_order(db::Connection& connection, std::string_view kind, const std::string& subject);

}  // namespace sixfold::server::admin
