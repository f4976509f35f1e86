#pragma once

#include <optional>
#include <string>

#include "engine-core/table/account.hpp"
#include "server/db/database.hpp"

// The functions of this namespace block, and so run on a Reader. Each is safe to repeat.
namespace sixfold::server::sql {

/// The text of a JSON value, which PostgreSQL has built in the shape that openapi.json gives.
using Json = std::string;

inline std::optional<std::string> first_field(Database::Rows rows) {
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front().front());
}

inline bool is_true(const std::string& field) { return field == "t"; }

/// Selects what `account_in` reads, from `accounts as a`.
constexpr const char* account_fields =
    " a.id, a.name, case when a.password_hash is null then 'guest' when a.bot then 'bot' end ";

/// The account in a row's first three fields.
inline Account account_in(const std::vector<std::string>& row) {
  return {row.at(0), row.at(1), row.at(2) == "guest", row.at(2) == "bot"};
}

}  // namespace sixfold::server::sql
