#include "server/seats/worker_pool.hpp"

#include <algorithm>
#include <condition_variable>

#include <boost/describe/enum_to_string.hpp>
#include <sys/resource.h>

#include "engine-core/game/chess_game.hpp"
#include "gpu/client.hpp"
#include "server/runtime/backoff.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

/// Whatever an engine makes of its clock, it is stopped after this part of it.
constexpr int searches_per_clock = 4;

std::unexpected<Error> engine_down() {
  return refuse(ErrorCode::engine_failed, "the engine is not running");
}

void sleep(Millis time, const std::stop_token& closing) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, closing, std::chrono::milliseconds(time),
                                         [] { return false; });
}

}  // namespace

WorkerPool::WorkerPool(Loop& loop, Metrics& metrics, Plan plan)
    : loop_(loop),
      metrics_(metrics),
      plan_(std::move(plan)),
      schedule_(plan_.max_search_time),
      interruption_(loop),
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
  for (const auto& [id, pending] : pending_) pending.search->stop = true;
}

Awaitable<JobResult> WorkerPool::run(std::shared_ptr<const SearchJob> job) {
  if (!working()) co_return engine_down();
  const auto left = job->clock_at(now()).transform([](auto clock) { return clock.left_ms; });
  schedule_.add(job->id, job->purpose, left, now(), job->max_time);
  co_return co_await suspend<JobResult>([&](Completion<JobResult> done) {
    Pending added{std::make_shared<Search>(job, now()), std::move(done), Timer(loop_)};
    watch_clock(pending_.emplace(job->id, std::move(added)).first->second);
    dispatch();
  });
}

void WorkerPool::watch_clock(Pending& pending) {
  const auto clock = pending.search->job->clock_at(now());
  if (!clock || plan_.is_reserve) return;
  const JobId id = pending.search->job->id;
  const auto give_up = [this, id] {
    withdraw(id, {ErrorCode::limit_reached, "the clock is short"});
  };
  const Time overrun = now() + clock->left_ms / overruns_per_clock;
  pending.late.start(clock->left_ms / waits_per_clock, [this, id, &pending, give_up, overrun] {
    if (!schedule_.runs(id)) return give_up();
    pending.late.start(overrun - now(), give_up);
  });
}

void WorkerPool::withdraw(JobId id, const Error& why) {
  const auto found = pending_.find(id);
  if (found == pending_.end() || !found->second.done) return;
  auto done = std::exchange(found->second.done, nullptr);
  if (schedule_.runs(id)) {
    found->second.search->stop = true;
    schedule_.interrupt(id);
  } else {
    schedule_.remove(id, now());
    pending_.erase(found);
  }
  done(std::unexpected(why));
  dispatch();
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
      on_finished(*search, std::move(result));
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
    const gpu::Share share{.table = std::hash<TableId>()(job.table),
                           .urgency = advice ? gpu::Urgency::analysis : gpu::Urgency::live,
                           .cancel = &search.stop};
    farm = std::make_shared<gpu::Client>(*plan_.farm, share);
  }
  const SearchLimits limits{.time_ms = search.allowed,
                            .clock = job.clock_at(now()),
                            .level = job.ai.level,
                            .top = job.lines,
                            .seed = random_number(),
                            .cancel = &search.stop};
  JobResult result;
  TRY_ASSIGN(result.search, engine(job, limits, {farm, farm}));
  if (advice && farm && job.game->setup().rules.family == game::Family::chess) {
    result.opinions = chess::opinions(game::chess_history(*job.game).current(), *farm);
  }
  return result;
}

Millis WorkerPool::time_for(const SearchJob& job) const {
  const auto clock = job.clock_at(now());
  const Millis most = std::min(plan_.max_search_time, job.max_time.value_or(plan_.max_search_time));
  return std::clamp<Millis>(clock ? clock->left_ms / searches_per_clock : most, 1, most);
}

void WorkerPool::on_started(bool first, bool ready) {
  if (first) --starting_;
  if (ready) metrics_.set("engine_threads", static_cast<double>(++ready_), {plan_.name});
  dispatch();
}

void WorkerPool::on_finished(const Search& search, Result<JobResult> result) {
  schedule_.remove(search.job->id, now());
  auto done = std::move(pending_.extract(search.job->id).mapped().done);
  if (result) {
    const bool cut_short = search.stop && 2 * (now() - search.started) < search.allowed;
    result->hurried = done && (plan_.is_reserve || cut_short);
    record(search, *result);
  } else {
    metrics_.set("engine_threads", static_cast<double>(--ready_), {plan_.name});
    log::warning(
        "an engine has failed",
        {{"engine", plan_.name}, {"table", search.job->table}, {"cause", result.error().message}});
    result.error().code = ErrorCode::engine_failed;
  }
  if (done) done(std::move(result));
  dispatch();
}

void WorkerPool::record(const Search& search, const JobResult& found) {
  const SearchResult& result = found.search;
  const std::string_view purpose = boost::describe::enum_to_string(search.job->purpose, "");
  const Millis waited = search.started - search.submitted;
  const Millis took = now() - search.started;
  const Metrics::Labels labels{plan_.name, purpose};
  metrics_.observe("thought_wait_seconds", static_cast<double>(waited) / 1000, labels);
  metrics_.observe("thought_seconds", static_cast<double>(took) / 1000, labels);
  metrics_.count("thought_nodes_total", labels, result.nodes);
  metrics_.count("hurried_thoughts_total", labels, found.hurried ? 1 : 0);
  log::debug("an engine has searched", {{"engine", plan_.name},
                                        {"table", search.job->table},
                                        {"purpose", purpose},
                                        {"ai_level", std::to_string(search.job->ai.level)},
                                        {"waited_ms", std::to_string(waited)},
                                        {"took_ms", std::to_string(took)},
                                        {"source", name(result.source)},
                                        {"depth", std::to_string(result.depth)},
                                        {"nodes", std::to_string(result.nodes)},
                                        {"score", std::to_string(result.lines.front().score)},
                                        {"action", result.lines.front().actions.front()}});
}

void WorkerPool::dispatch() {
  while (!working() && !pending_.empty()) {
    const auto first = pending_.extract(pending_.begin());
    schedule_.remove(first.key(), now());
    if (first.mapped().done) first.mapped().done(engine_down());
  }
  while (schedule_.running() < ready_) {
    const auto id = schedule_.start_next(now());
    if (!id) break;
    const auto& search = pending_.at(*id).search;
    search->started = now();
    search->allowed = time_for(*search->job);
    handed_out_.push(search);
  }
  while (const auto next = schedule_.next_interruption()) {
    if (next->at > now()) return interruption_.start(next->at - now(), [this] { dispatch(); });
    pending_.at(next->job).search->stop = true;
    schedule_.interrupt(next->job);
  }
}

}  // namespace sixfold::server
