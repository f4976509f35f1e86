#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/db/postgres_programs.hpp"
#include "server/runtime/backoff.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/loop.hpp"

namespace sixfold::server {

/// The bytes that this user can still write on a folder's disk; very many if that is unknown.
std::uintmax_t free_bytes(const std::string& folder);

/// The libpq address of the private PostgreSQL in this folder, for this process and its children.
std::string socket_address(const File& cluster_folder);

/// A PostgreSQL of the server's own, in `<data folder>/postgres`. It has no TCP port, only a socket
/// inside that folder, which no other user can enter. It is restarted if it dies, and it stops
/// when this object is destroyed or the program is killed.
class PrivatePostgres {
 public:
  /// Creates the database if need be, and returns when it answers.
  PrivatePostgres(Loop& loop, const std::string& data_folder);

  [[nodiscard]] std::string address() const { return socket_address(cluster_folder_); }

 private:
  void wait_for_predecessor() const;
  void create_cluster();
  void start();
  [[nodiscard]] ChildProcess run(const std::string& program,
                                 std::vector<std::string> arguments) const;
  void wait_until_ready();
  void supervise(Millis pause);
  void restart();

  /// Why PostgreSQL does not run, as far as that can be told.
  [[nodiscard]] std::string failure_cause() const;
  [[noreturn]] void fail(const std::string& what) const;

  std::string cluster_;
  std::string log_path_;
  Identity identity_;
  File log_;
  File lock_;  ///< Every PostgreSQL process holds it, so whoever gets it knows that all have gone.
  File cluster_folder_;
  std::optional<ChildProcess> postgres_;
  bool restarting_ = false;  ///< It has stopped, and has not been ready since.
  Backoff pauses_;
  log::Throttle failures_;
  Timer supervision_;
};

}  // namespace sixfold::server
