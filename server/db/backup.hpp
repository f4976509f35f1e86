#pragma once

#include <string>

// Backups, in pg_dump's custom format. What is refused throws a SetupError, and a failure another
// exception.
namespace sixfold::server::db {

/// Writes one consistent moment of the database, while servers go on using it. The file appears
/// whole or not at all, and only its owner can read it.
void back_up(const std::string& address, const std::string& file);

/// Puts a backup in the place of all that the database holds, in one transaction. It is refused
/// while a server is connected and, without `replace`, if a server has ever used the database.
/// The backup is unpacked in `scratch_folder`.
void restore(const std::string& address, const std::string& file, bool replace,
             const std::string& scratch_folder);

}  // namespace sixfold::server::db
