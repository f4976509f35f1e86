#pragma once

#include "server/store/reader.hpp"

namespace sixfold::server {

/// The server's hold on its database. It keeps other servers out, notices an outage even while no
/// table is writing, and leaves a note of when the server was last up. It has a connection of its
/// own, so that a queue of slow queries does not look like an outage.
class Heartbeat {
 public:
  using OnChange = std::function<void(bool available, Time last_up)>;

  /// Connects. Throws a SetupError if it cannot, or if another server is using the database.
  Heartbeat(Loop& loop, std::string address);

  /// For blocking use before `start`.
  Database& database() { return reader_.database(); }

  /// Calls `on_change` at each outage, and after it.
  void start(OnChange on_change);

  [[nodiscard]] bool available() const { return available_; }
  [[nodiscard]] Time last_up() const { return last_up_; }

 private:
  void beat();
  void report(bool available);

  OnChange on_change_;
  Time last_up_ = 0;
  Time noted_at_ = 0;
  bool available_ = true;
  Timer timer_;
  Reader reader_;
};

}  // namespace sixfold::server
