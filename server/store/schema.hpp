#pragma once

#include "server/store/database.hpp"

namespace sixfold::server {

/// Applies the migrations that the database lacks: all or none, and under a lock. Throws a
/// SetupError if the database comes from a newer release.
void migrate(Database& database);

/// The version that `migrate` brings a database to.
std::size_t known_schema_version();

}  // namespace sixfold::server
