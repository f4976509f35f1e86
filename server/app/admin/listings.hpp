#pragma once

#include <string>
#include <vector>

#include "server/db/database.hpp"

namespace sixfold::server::sql {

enum class Listing { tables, nodes, sanctions, open_reports, all_reports };

/// The names of the columns, and then each row.
Database::Rows list(Database& database, Listing listing);

/// The same as a JSON array of objects.
std::string list_as_json(Database& database, Listing listing);

}  // namespace sixfold::server::sql
