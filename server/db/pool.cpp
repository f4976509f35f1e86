#include "server/db/pool.hpp"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <deque>
#include <thread>

#include <pthread.h>

#include "server/runtime/log.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server::db {

struct Pool::State {
  static constexpr int connections = 6;

  struct Job {
    std::function<void(Connection&)> work;
    Completion<void> done;
  };

  struct Lane {
    std::string_view label;
    int free = 1;  ///< What is left of its share of the connections.
    std::deque<Job> jobs{};

    [[nodiscard]] bool ready() const { return free > 0 && !jobs.empty(); }
  };

  void serve(const std::stop_token& stop, const std::string& address) {
    pthread_setname_np(pthread_self(), "sixfold-sql");
    Connection connection(address);
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, stop, [this] { return std::ranges::any_of(lanes, &Lane::ready); });
      if (stop.stop_requested()) return;
      Lane& lane = *std::ranges::find_if(lanes, &Lane::ready);
      Job job = std::move(lane.jobs.front());
      lane.jobs.pop_front();
      --lane.free;
      if (std::ranges::any_of(lanes, &Lane::ready)) changed.notify_one();
      lock.unlock();
      auto cause = try_twice([&] { job.work(connection); });
      // Posted before the lane's next job can start, so that answers keep their order too.
      loop.post([this, cause = std::move(cause), done = std::move(job.done)]() mutable {
        if (cause) failures.warning("a query failed", {{"cause", *cause}});
        done({});
      });
      lock.lock();
      ++lane.free;
    }
  }

  Loop& loop;
  Metrics& metrics;
  log::Throttle failures{};
  std::mutex mutex{};
  std::condition_variable_any changed{};
  std::array<Lane, 6> lanes{{{"accounts"},
                             {"tables"},
                             {"accounts"},
                             {"accounts", 3},
                             {"results"},
                             {"downloads"}}};  ///< By Queue.
  std::vector<std::jthread> threads{};
};

Pool::Pool(Loop& loop, Metrics& metrics, const std::string& address)
    : state_(std::make_unique<State>(loop, metrics)) {
  for (const auto& lane : state_->lanes) metrics.count("overflows_total", {lane.label}, 0);
  for (int i = 0; i < State::connections; ++i) {
    state_->threads.emplace_back(
        [&state = *state_, address](const std::stop_token& stop) { state.serve(stop, address); });
  }
}

Pool::~Pool() { stop(); }

void Pool::stop() {
  for (auto& thread : state_->threads) thread.request_stop();
  state_->threads.clear();
}

std::size_t Pool::waiting(Queue queue) const {
  const std::scoped_lock lock(state_->mutex);
  return state_->lanes.at(std::to_underlying(queue)).jobs.size();
}

asio::awaitable<void> Pool::submit(Queue queue, std::function<void(Connection&)> work) {
  State::Lane& lane = state_->lanes.at(std::to_underlying(queue));
  if (waiting(queue) >= max_waiting) {
    state_->metrics.count("overflows_total", {lane.label});
    // So that a caller who tries again at once does not hold up the loop.
    co_return co_await sleep_for(0);
  }
  std::ignore = co_await suspend<void>([&](Completion<void> done) {
    const std::scoped_lock lock(state_->mutex);
    lane.jobs.emplace_back(std::move(work), std::move(done));
    state_->changed.notify_one();
  });
}

}  // namespace sixfold::server::db
