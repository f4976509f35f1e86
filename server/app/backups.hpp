#pragma once

#include <atomic>

#include "server/app/config.hpp"
#include "server/db/pool.hpp"

namespace sixfold::server {

class Relay;

/// Backs up a database that this release is about to migrate. Throws if it cannot, since only a
/// backup leads back from there.
void back_up_before_migration(const Config& config, const std::string& database);

/// Has the leader write a backup each night, or as soon after as it runs, and keep the newest.
class DailyBackups {
 public:
  static constexpr int hour = 4;  ///< By the machine's time zone.
  static constexpr Millis retry_pause = 15 * 60'000;

  DailyBackups(const Config& config, std::string database, Metrics& metrics, Relay& relay);

  static Time next_due(Time backed_up_at);

  /// Call it now and then, with the time of the last backup as the database has it.
  void check(Time backed_up_at);

 private:
  enum class State { idle, running, failed };

  const Config& config_;
  std::string database_;
  Metrics& metrics_;
  Relay& relay_;
  Time next_try_ = 0;
  /// The thread is not waited for: pg_dump ends with the server, and the next start tries again.
  std::shared_ptr<std::atomic<State>> state_ = std::make_shared<std::atomic<State>>(State::idle);
};

}  // namespace sixfold::server
