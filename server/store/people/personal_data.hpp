#pragma once

#include "server/people_store/rows.hpp"

// All that is stored about one account. A new table with personal data belongs in both functions.
namespace sixfold::server::sql {

/// An AccountExport.
std::optional<Json> export_account(Database& database, const std::string& account_id);

/// Deletes the account and what is its own, and takes its id and name out of every event.
void delete_account(Database& database, const std::string& account_id);

}  // namespace sixfold::server::sql
