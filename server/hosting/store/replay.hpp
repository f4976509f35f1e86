#pragma once

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"

namespace sixfold::server::sql {

/// The table as its stored events make it. Throws if they are damaged.
std::optional<Table> replay(db::Connection& db, const TableId& id);

}  // namespace sixfold::server::sql
