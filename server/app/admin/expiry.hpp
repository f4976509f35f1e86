#pragma once

#include <cstddef>

#include "server/app/config.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server::admin {

struct Expired {
  std::size_t guests = 0;
  std::size_t logins = 0;
  std::size_t tables = 0;
  bool more = false;  ///< A batch was full, so another call may find more.
};

/// Removes one batch each of old logins, tables that closed before they started, and absent guests
/// whom no table names. 0 days removes none. Several servers may run it at once.
Expired expire_some(db::Connection& connection, const ExpirySettings& days);

/// What a running server does, now and then, for as long as it runs.
Awaitable<> keep_expiring(db::Pool& pool, Metrics& metrics, ExpirySettings days);

}  // namespace sixfold::server::admin
