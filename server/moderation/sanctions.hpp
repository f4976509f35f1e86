#pragma once

#include <optional>
#include <string>

#include "server/db/database.hpp"

// What the operator does to accounts. Each function is one transaction.
namespace sixfold::server::sql {

struct Sanction {
  std::string account_id;
  std::string kind;  ///< "ban" or "mute".
  std::string reason;
  std::optional<int> minutes;  ///< Unset: for good.
};

/// Replaces any of the same kind. A ban also closes the account's sockets.
void impose(Database& database, const Sanction& sanction);

/// False if none was in force.
bool lift(Database& database, const std::string& account_id, const std::string& kind);

/// False if no open report has this id.
bool close_report(Database& database, const std::string& id);

/// Also ends every login and API token of the member.
void reset_password(Database& database, const std::string& account_id, const std::string& hash);

}  // namespace sixfold::server::sql
