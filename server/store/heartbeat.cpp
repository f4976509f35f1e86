#include "server/store/heartbeat.hpp"

#include "server/runtime/setup_error.hpp"
#include "server/tables/event_log.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::server {
namespace {

constexpr Millis interval = 100;

/// Each note is a write to disk. A crash gives the side to move up to this much time back.
constexpr Millis note_interval = 5000;

/// The lock lasts as long as the connection. After a new one has been made, this takes it again.
void keep_lock(Database& database) {
  const auto held =
      database.run("select pg_try_advisory_lock(hashtextextended('sixfold server', 0))");
  if (held.at(0).at(0) != "t") throw std::runtime_error("another Sixfold server has taken it");
}

}  // namespace

Heartbeat::Heartbeat(Loop& loop, std::string address)
    : timer_(loop), reader_(loop, std::move(address)) {
  try {
    // The wait lets the connection of a killed server go first.
    database().run(R"(
      set local lock_timeout = '3s';
      select pg_advisory_lock(hashtextextended('sixfold server', 0)))");
  } catch (const DatabaseError& error) {
    constexpr std::string_view lock_not_available = "55P03";
    throw SetupError(error.state() == lock_not_available
                         ? "another Sixfold server is using this database"
                         : "cannot connect to the database: " + std::string(trim(error.what())));
  }
}

void Heartbeat::start(OnChange on_change) {
  last_up_ = noted_at_ = now();
  on_change_ = std::move(on_change);
  beat();
}

void Heartbeat::beat() {
  const Time asked = now();
  timer_.start(EventLog::silence_time, [this] { report(false); });
  // Not during an outage: tables have yet to resume, and a crash now must not charge them for it.
  const bool note = available_ && asked - noted_at_ >= note_interval;
  if (note || !available_) noted_at_ = asked;
  reader_.ask<void>(
      [note, last_up = std::to_string(last_up_)](Database& database) {
        keep_lock(database);
        if (note) database.run("update uptime set last_up = $1", {last_up});
      },
      [this, asked](auto answered) {
        timer_.start(interval, [this] { beat(); });
        // A gap that no timer saw means that this process itself stood still.
        if (!answered || now() - last_up_ > EventLog::silence_time) report(false);
        if (!answered) return;
        last_up_ = asked;
        report(now() - last_up_ <= EventLog::silence_time);
      });
}

void Heartbeat::report(bool available) {
  if (std::exchange(available_, available) != available) on_change_(available, last_up_);
}

}  // namespace sixfold::server
