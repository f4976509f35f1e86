#pragma once

#include <optional>
#include <string>

#include "server/runtime/file.hpp"
#include "server/runtime/loop.hpp"
#include "server/store/child.hpp"

namespace sixfold::server {

/// The path of one of PostgreSQL's programs, or a SetupError. A cluster needs its own version, so
/// it prefers the package's, then the one that the server was built beside, and then PATH.
std::string find_postgres_program(const std::string& name);

/// A PostgreSQL of the server's own, in `<data folder>/postgres`. It has no TCP port, only a socket
/// inside that folder, which no other user can enter. It is restarted if it dies, and it stops
/// when this object is destroyed or the program is killed.
class PrivatePostgres {
 public:
  /// Creates the database if need be, and returns when it answers.
  PrivatePostgres(Loop& loop, const std::string& data_folder);

  /// A libpq connection string, valid in this process only.
  [[nodiscard]] std::string address() const;

 private:
  void wait_for_predecessor() const;
  void create_cluster();
  void start();
  void wait_until_ready();
  void supervise();
  [[noreturn]] void fail(const std::string& what) const;

  std::string cluster_;
  std::string log_path_;
  Identity identity_;
  File log_;
  File lock_;  ///< Every PostgreSQL process holds it, so whoever gets it knows that all have gone.
  File cluster_folder_;
  std::optional<Child> postgres_;
  Timer supervision_;
};

}  // namespace sixfold::server
