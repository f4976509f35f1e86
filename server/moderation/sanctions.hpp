#pragma once

#include "server/db/connection.hpp"

// What the operator does about accounts and reports.
namespace sixfold::server::sql {

struct Sanction {
  std::string account_id;
  std::string kind;  ///< "ban" or "mute".
  std::string reason;
  std::optional<int> minutes;  ///< Unset: for good.
};

/// Replaces any of the same kind.
void impose(db::Connection& db, const Sanction& sanction);

/// False if none was in force.
bool lift(db::Connection& db, const std::string& account_id, const std::string& kind);

/// False if no open report has this id.
bool close_report(db::Connection& db, const std::string& id);

}  // namespace sixfold::server::sql
