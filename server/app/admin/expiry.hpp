#pragma once

#include <cstddef>

#include "server/db/database.hpp"

namespace sixfold::server::sql {

struct Expired {
  std::size_t guests = 0;
  std::size_t logins = 0;
  std::size_t tables = 0;
  bool more = false;  ///< A batch was full, so another call may find more.
};

/// Removes one batch each of old logins, tables that closed before they started, and absent guests
/// whom no table names. 0 days removes none. Several servers may run it at once.
Expired expire_some(Database& database, int guest_days, int login_days);

}  // namespace sixfold::server::sql
