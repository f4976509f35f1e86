#include "server/seats/job.hpp"

#include <algorithm>

#include "engine-core/table/timing.hpp"

namespace sixfold::server {

std::shared_ptr<SearchJob> SearchJob::at(const Table& table, Purpose purpose, Ai ai, int lines) {
  auto job = std::make_shared<SearchJob>(table.game().clone(), purpose, std::move(ai), lines);
  job->table = table.id();
  job->seq = table.position_seq();
  if (const auto left = time_left(table, table.game().turn(), job->created)) {
    job->clock = {.left_ms = *left, .increment_ms = table.settings().clock->increment};
  }
  return job;
}

std::optional<SearchClock> SearchJob::clock_at(Time now) const {
  return clock.transform([&](SearchClock then) {
    then.left_ms = std::max<Millis>(then.left_ms - (now - created), 1);
    return then;
  });
}

}  // namespace sixfold::server
