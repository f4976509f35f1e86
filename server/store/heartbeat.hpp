#pragma once

#include "server/store/reader.hpp"

namespace sixfold::server {

/// Notices that the database is away even while no table is writing, and leaves a note there of
/// when the server was last up. It has a connection of its own, so that a queue of slow queries
/// does not look like an outage.
class Heartbeat {
 public:
  Heartbeat(Loop& loop, std::string address) : timer_(loop), reader_(loop, std::move(address)) {}

  using OnChange = std::function<void(bool available, Time last_up)>;

  /// Calls `on_change` at each outage, and after it.
  void start(OnChange on_change);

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
