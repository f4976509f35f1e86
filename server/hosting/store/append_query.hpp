#pragma once

#include <span>

#include "server/db/connection.hpp"
#include "server/hosting/event_log.hpp"

namespace sixfold::server::sql {

/// An append under the lease `owner`.
struct OwnedAppend {
  NodeId owner = 0;
  Append more;
  EventLog::Appended outcome = EventLog::Appended::committed;
};

/// What a connection must be set to for `append_all`.
constexpr const char* append_settings =
    "set enable_seqscan = off; set enable_bitmapscan = off; set plan_cache_mode = "
    "force_generic_plan";

/// Stores the appends in one statement, and marks those that are fenced. It is safe to run twice,
/// so the cure for a commit whose outcome is unknown is to run it again.
void append_all(db::Connection& connection, std::span<OwnedAppend> batch);

}  // namespace sixfold::server::sql
