#pragma once

#include "server/db/connection.hpp"

namespace sixfold::server::db {

/// Throws a SetupError if no server could run on this database, as this user.
void require_fit(Connection& connection);

/// Applies the migrations that the database lacks: all or none, and under a lock. Throws a
/// SetupError if the database is not fit, or comes from a newer release.
void migrate(Connection& connection);

/// The version that `migrate` brings a database to.
std::size_t known_schema_version();

/// 0 for a database that no server has used.
std::size_t schema_version(Connection& connection);

/// Throws a SetupError if this release cannot read that schema. `what` starts the message.
void refuse_newer(const std::string& what, std::size_t version);

}  // namespace sixfold::server::db
