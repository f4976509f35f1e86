#pragma once

#include <istream>
#include <string>

namespace sixfold::server::db {

/// Runs `before`, and then a script that pg_restore has written, as one transaction. pg_restore
/// cannot itself put other statements into its transaction. Throws a Failure.
void run_script(const std::string& address, const std::string& before, std::istream& script);

}  // namespace sixfold::server::db
