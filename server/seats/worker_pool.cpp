#include "server/seats/worker_pool.hpp"

#include <condition_variable>

#include <sys/resource.h>

#include "engine-core/game/chess_game.hpp"
#include "gpu/client.hpp"
#include "server/runtime/backoff.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

void sleep(Millis time, const std::stop_token& closing) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, closing, std::chrono::milliseconds(time),
                                         [] { return false; });
}

}  // namespace

WorkerPool::WorkerPool(Loop& loop, Metrics& metrics, Plan plan)
    : SearchPool(loop, metrics, plan.name, plan.max_search_time, plan.is_reserve),
      plan_(std::move(plan)),
      first_start_(loop),
      starting_(plan_.threads) {
  first_start_.start(longest_first_start, [this] { dispatch(); });
  metrics_.set("engine_threads", 0, {plan_.name});
  for (int i = 0; i < plan_.threads; ++i)
    threads_.emplace_back(std::bind_front(&WorkerPool::work, this));
}

void WorkerPool::close() {
  for (auto& thread : threads_) thread.request_stop();
  handed_out_.close();
  stop_searches();
}

void WorkerPool::work(const std::stop_token& closing) {
  setpriority(PRIO_PROCESS, 0, search_niceness);  // On Linux, of this thread alone.
  Backoff pauses(shortest_pause, longest_pause);
  for (bool first = true; !closing.stop_requested(); first = false) {
    if (!first) metrics_.count("engine_restarts_total", {plan_.name});
    auto engine = plan_.start_engine(closing);
    if (closing.stop_requested()) return;
    loop_.post([this, first, ready = engine.has_value()] { on_started(first, ready); });
    if (engine) {
      if (!first) log::info("an engine has restarted", {{"engine", plan_.name}});
      if (serve(*engine)) pauses.reset();
      *engine = nullptr;
    }
    const Millis pause = pauses.next();
    if (!engine) {
      log::warning("an engine cannot start", {{"engine", plan_.name},
                                              {"cause", engine.error().message},
                                              {"retry_ms", std::to_string(pause)}});
    }
    sleep(pause, closing);
  }
}

/// Until the engine fails or the pool closes. Returns whether any search succeeded.
bool WorkerPool::serve(Engine& engine) {
  bool any_succeeded = false;
  while (const auto search = handed_out_.take()) {
    auto result = perform(engine, **search);
    const bool failed = !result;
    loop_.post([this, search = *search, result = std::move(result)]() mutable {
      if (!result) metrics_.set("engine_threads", static_cast<double>(--ready_), {plan_.name});
      finish(*search, std::move(result));
    });
    if (failed) break;
    any_succeeded = true;
  }
  return any_succeeded;
}

Result<JobResult> WorkerPool::perform(Engine& engine, const Search& search) const {
  const SearchJob& job = *search.job;
  const bool advice = is_advice(job.purpose);
  std::shared_ptr<gpu::Client> farm;
  if (plan_.farm != nullptr) {
    const auto urgency = advice ? gpu::Urgency::analysis : gpu::Urgency::live;
    farm = std::make_shared<gpu::Client>(*plan_.farm, search.share(urgency));
  }
  JobResult result;
  TRY_ASSIGN(result.search, engine(job, search.limits(), {farm, farm}));
  if (advice && job.game->setup().rules.family == game::Family::chess) {
    const chess::Position& position = game::chess_history(*job.game).current();
    result.opinions = farm ? chess::opinions(position, *farm) : chess::opinions(position);
  }
  return result;
}

void WorkerPool::on_started(bool first, bool ready) {
  if (first) --starting_;
  if (ready) metrics_.set("engine_threads", static_cast<double>(++ready_), {plan_.name});
  dispatch();
}

}  // namespace sixfold::server
