#pragma once

#include <cstdint>

#include "server/db/connection.hpp"

namespace sixfold::server {

using DatabaseError = db::Failure;
using db::is_outage;

/// A connection with rows as text, for the callers that have no types for theirs yet.
class Database : public db::Connection {
 public:
  using Texts = std::vector<std::string_view>;
  using Numbers = std::vector<std::int64_t>;
  using Parameter = std::variant<std::optional<std::string_view>, Texts, Numbers>;
  using Rows = std::vector<std::vector<std::string>>;

  using Connection::Connection;

  Rows run(std::string_view sql, const std::vector<Parameter>& parameters = {});
  Rows run_prepared(std::string_view sql, const std::vector<Parameter>& parameters = {}) {
    return run(sql, parameters);
  }
};

}  // namespace sixfold::server
