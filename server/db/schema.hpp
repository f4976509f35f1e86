#pragma once

#include "server/db/database.hpp"

namespace sixfold::server {

/// Throws a SetupError if no server could run on this database, as this user.
void require_fit(Database& database);

/// Applies the migrations that the database lacks: all or none, and under a lock. Throws a
/// SetupError if the database is not fit, or comes from a newer release.
void migrate(Database& database);

/// The version that `migrate` brings a database to.
std::size_t known_schema_version();

}  // namespace sixfold::server
