#include "server/hosting/store/heartbeat.hpp"

#include "engine-core/base/text.hpp"
#include "server/db/schema.hpp"
#include "server/hosting/event_log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis interval = 100;

/// After an outage, a node has 1.5 s to connect again before the others take it for dead.
constexpr Millis longest_pause = 400;

/// Tables need a moment to resume after an outage, and a crash in it must not charge them for it.
constexpr Millis recovery_time = 5000;

}  // namespace

Heartbeat::Heartbeat(Loop& loop, std::string address, LeaseTerms terms)
    : pauses_(interval, longest_pause),
      timer_(loop),
      lease_(std::move(terms)),
      reader_(loop, std::move(address)) {
  try {
    // Servers share this lock. A restore takes it alone.
    database().run(R"(
      set local lock_timeout = '3s';
      select pg_advisory_lock_shared(hashtextextended('sixfold server', 0)))");
  } catch (const DatabaseError& error) {
    constexpr std::string_view lock_not_available = "55P03";
    // No SetupError: both may pass, so a service manager should try again.
    throw std::runtime_error(error.state() == lock_not_available
                                 ? "this database is being restored"
                                 : "cannot connect to the database: " +
                                       std::string(trim(error.what())));
  }
  migrate(database());
  roster_ = lease_.begin(database());
}

void Heartbeat::start(OnChange on_change, OnRoster on_roster, std::function<bool()> stalled) {
  last_up_ = last_served_ = now();
  on_change_ = std::move(on_change);
  on_roster_ = std::move(on_roster);
  stalled_ = std::move(stalled);
  on_roster_(roster_);
  beat();
}

void Heartbeat::end_lease(Completion<void> done) {
  reader_.ask<void>(
      [this, served = last_served_](Database& database) { lease_.end(database, served); },
      std::move(done));
}

void Heartbeat::beat() {
  timer_.start(EventLog::silence_time, [this] { report(false); });
  if (serving_ && available_ && now() - recovered_at_ >= recovery_time) last_served_ = last_up_;
  reader_.ask<Roster>(
      [this, served = last_served_](Database& database) { return lease_.keep(database, served); },
      std::bind_front(&Heartbeat::on_answer, this, now()));
}

void Heartbeat::on_answer(Time asked, Result<Roster> roster) {
  if (roster) pauses_.reset();
  timer_.start(pauses_.next(), [this] { beat(); });
  // A gap that no timer saw means that this process itself stood still.
  if (!roster || now() - last_up_ > EventLog::silence_time) report(false);
  if (!roster) return;
  roster_ = *std::move(roster);
  on_roster_(roster_);
  if (!stalled_()) last_up_ = asked;
  report(now() - last_up_ <= EventLog::silence_time);
}

void Heartbeat::report(bool available) {
  if (std::exchange(available_, available) == available) return;
  if (available) recovered_at_ = now();
  on_change_(available, last_up_);
}

}  // namespace sixfold::server
