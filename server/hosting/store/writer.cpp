#include "server/hosting/store/writer.hpp"

#include <ranges>

#include <pthread.h>

#include "server/runtime/backoff.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Backoff retry_pauses(100, 2000);

/// A commit that takes longer than this hangs, as behind a lock or for want of a replica.
constexpr Millis longest_commit = 3000;

/// A commit costs as much processor time as dozens of moves. So the more moves one has had, the
/// longer the next one gathers. A table that moves alone never waits.
std::chrono::microseconds pause_after(std::size_t appends) {
  constexpr std::size_t least = 1000;
  constexpr std::size_t each = 250;
  constexpr std::size_t longest = 3000;
  return std::chrono::microseconds(appends > 1 ? std::min(least + each * appends, longest) : 0);
}

}  // namespace

Writer::Writer(Loop& loop, Metrics& metrics, const std::string& address, int connections)
    : loop_(loop), metrics_(metrics) {
  for (int i = 0; i < connections; ++i) {
    threads_.emplace_back(
        [this, &lane = lanes_.emplace_back(address)] { write_until_closed(lane); });
  }
}

Writer::~Writer() { queue_.close(); }

bool Writer::stalled() const {
  return std::ranges::any_of(lanes_, [](const Lane& lane) { return now() >= lane.stalls_at; });
}

void Writer::append(NodeId owner, Append more, EventLog::Done done) {
  if (unqueued_.done.empty()) loop_.post([this] { queue_.push(std::exchange(unqueued_, {})); });
  ++in_flight_;
  unqueued_.appends.emplace_back(owner, std::move(more));
  unqueued_.done.push_back(std::move(done));
}

Writer::Batch Writer::gather() {
  const std::scoped_lock lock(gathering_);
  std::this_thread::sleep_until(next_commit_);
  std::deque<Batch> parts = queue_.take_all();
  Batch batch;
  const std::size_t size = std::ranges::fold_left(
      parts, 0UZ, [](std::size_t sum, const Batch& part) { return sum + part.done.size(); });
  batch.appends.reserve(size);
  batch.done.reserve(size);
  for (Batch& part : parts) {
    std::ranges::move(part.appends, std::back_inserter(batch.appends));
    std::ranges::move(part.done, std::back_inserter(batch.done));
  }
  next_commit_ = Clock::now() + pause_after(batch.appends.size() + committing_);
  ++committing_;
  return batch;
}

void Writer::write_until_closed(Lane& lane) {
  pthread_setname_np(pthread_self(), "sixfold-writer");
  for (Batch batch; !(batch = gather()).appends.empty();) {
    lane.stalls_at = now() + longest_commit;
    if (!write_with_retries(lane, batch.appends)) return;
    lane.stalls_at = never;
    --committing_;
    std::vector outcomes(std::from_range,
                         batch.appends | std::views::transform(&sql::OwnedAppend::outcome));
    loop_.post([this, outcomes = std::move(outcomes), done = std::move(batch.done)]() mutable {
      for (std::size_t i = 0; i < done.size(); ++i) {
        --in_flight_;
        done[i](outcomes[i]);
      }
    });
  }
}

bool Writer::write_with_retries(Lane& lane, Appends appends) {
  Backoff pauses = retry_pauses;
  std::unique_lock retrying(retrying_, std::defer_lock);
  for (int failures = 0; !queue_.closed();) {
    try {
      const auto began = Clock::now();
      sql::append_all(lane.connection, appends);
      const std::chrono::duration<double> took = Clock::now() - began;
      metrics_.observe("commit_seconds", took.count());
      std::size_t events = 0;
      for (const auto& each : appends) events += each.more.log.last - each.more.log.after;
      metrics_.count("events_total", {}, events);
      if (failures > 0) log::info("commits work again");
      return true;
    } catch (const std::exception& error) {
      metrics_.count("commit_failures_total");
      if (!db::is_outage(error)) {
        if (retrying) retrying.unlock();
        return bisect(lane, appends, error);
      }
      lane.stalls_at = 0;
      if (!retrying && !retrying.try_lock()) {
        retrying.lock();
        continue;
      }
      // The first failure may be only that of a connection that broke while it was idle.
      if (++failures <= 2) {
        log::error("cannot commit; play waits until it can", {{"cause", error.what()}});
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(pauses.next()));
    }
  }
  return false;
}

bool Writer::bisect(Lane& lane, Appends appends, const std::exception& refusal) {
  if (const std::size_t half = appends.size() / 2; half > 0) {
    return write_with_retries(lane, appends.first(half)) &&
           write_with_retries(lane, appends.subspan(half));
  }
  log::error("the database refuses a table's events; that table stops",
             {{"table", appends.front().more.id}, {"cause", refusal.what()}});
  appends.front().outcome = EventLog::Appended::refused;
  return true;
}

}  // namespace sixfold::server
