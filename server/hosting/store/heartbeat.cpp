#include "server/hosting/store/heartbeat.hpp"

#include "engine-core/base/text.hpp"
#include "server/db/schema.hpp"
#include "server/hosting/event_log.hpp"
#include "server/runtime/backoff.hpp"

namespace sixfold::server {
namespace {

constexpr Millis interval = 100;

/// After an outage, a node has 1.5 s to connect again before the others take it for dead.
constexpr Millis longest_pause = 400;

/// Tables need a moment to resume after an outage, and a crash in it must not charge them for it.
constexpr Millis recovery_time = 5000;

}  // namespace

Heartbeat::Heartbeat(Loop& loop, std::string address, LeaseTerms terms)
    : loop_(loop),
      silence_(loop),
      connection_(std::move(address)),
      lease_(connection_, std::move(terms)) {
  try {
    // Servers share this lock. A restore takes it alone.
    connection_.script(R"(
      set local lock_timeout = '3s';
      select pg_advisory_lock_shared(hashtextextended('sixfold server', 0)))");
  } catch (const db::Failure& error) {
    constexpr std::string_view lock_not_available = "55P03";
    // No SetupError: both may pass, so a service manager should try again.
    throw std::runtime_error(error.state() == lock_not_available
                                 ? "this database is being restored"
                                 : "cannot connect to the database: " +
                                       std::string(trim(error.what())));
  }
  db::migrate(connection_);
  roster_ = lease_.begin();
}

void Heartbeat::start(OnChange on_change, OnRoster on_roster, std::function<bool()> stalled) {
  last_up_ = last_answer_ = last_served_ = now();
  on_change_ = std::move(on_change);
  on_roster_ = std::move(on_roster);
  stalled_ = std::move(stalled);
  on_roster_(roster_);
  spawn_essential(loop_, beat());
}

Awaitable<> Heartbeat::end_lease() {
  const auto end = [this, served = last_served_] { lease_.end(served); };
  const auto ended = co_await query(end);
  lease_ended_ = true;
  co_return ended;
}

asio::awaitable<void> Heartbeat::beat() {
  for (Backoff pauses(interval, longest_pause);;) {
    if (serving_ && available_ && now() - recovered_at_ >= recovery_time) last_served_ = last_up_;
    const Time asked = now();
    Roster roster;
    const auto keep = [this, &roster, served = last_served_] { roster = lease_.keep(served); };
    silence_.start(EventLog::silence_time, [this] { report(false); });
    const auto answered = co_await query(keep);
    silence_.cancel();
    if (answered || now() - asked < EventLog::silence_time) last_answer_ = asked;

    // A gap that no timer saw means that this process itself stood still.
    if (!answered || now() - last_up_ > EventLog::silence_time) report(false);
    if (answered) {
      pauses.reset();
      roster_ = std::move(roster);
      on_roster_(roster_);
      if (!stalled_()) last_up_ = asked;
      report(now() - last_up_ <= EventLog::silence_time);
    }
    co_await sleep_for(pauses.next());
  }
}

Awaitable<> Heartbeat::query(std::function<void()> work) {
  std::optional<std::string> cause;
  const auto attempt = [&] { cause = db::try_twice(work); };
  co_await run_on(thread_, attempt);
  if (!cause) co_return Result<void>();
  failures_.warning("a query failed", {{"cause", *cause}});
  co_return unavailable();
}

void Heartbeat::report(bool available) {
  if (std::exchange(available_, available) == available) return;
  if (available) recovered_at_ = now();
  on_change_(available, last_up_);
}

}  // namespace sixfold::server
