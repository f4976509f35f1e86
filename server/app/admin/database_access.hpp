#pragma once

#include <optional>
#include <string>

#include "server/app/config.hpp"
#include "server/db/private_postgres.hpp"

namespace sixfold::server::admin {

/// The way to the configured database. If that is the private one and no server is running, this
/// runs it, and keeps servers out of the data folder, for as long as it lives.
class DatabaseAccess {
 public:
  /// Throws a SetupError if the data folder has no database, unless one may be created.
  DatabaseAccess(const Config& config, bool may_create);

  /// Valid in this process and its children.
  [[nodiscard]] const std::string& address() const { return address_; }

 private:
  std::string address_;
  Loop loop_;
  File lock_;
  std::optional<PrivatePostgres> postgres_;
  File cluster_;
};

}  // namespace sixfold::server::admin
