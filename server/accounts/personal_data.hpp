#pragma once

#include <vector>

#include "server/accounts/rows.hpp"

// All that is stored about one account, for its export. A new table with personal data belongs
// here, and in account_changes.hpp.
namespace sixfold::server::sql {

/// An AccountExport without the parts that have no limit: `games`, `chat` and `tables`.
std::optional<Json> export_account(Database& database, const std::string& account_id);

struct ExportedLine {
  std::string id;
  Json line;
};

/// A page of the account's lines of chat, oldest first, from behind the one with this id.
std::vector<ExportedLine> export_chat(Database& database, const std::string& account_id,
                                      const std::string& after);

}  // namespace sixfold::server::sql
