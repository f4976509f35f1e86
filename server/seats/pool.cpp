#include "server/seats/pool.hpp"

#include <algorithm>
#include <condition_variable>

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

void sleep(Millis time, const std::stop_token& closing) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, closing, std::chrono::milliseconds(time),
                                         [] { return false; });
}

}  // namespace

Pool::Pool(Loop& loop, Metrics& metrics, Plan plan, OnDone on_done)
    : loop_(loop),
      metrics_(metrics),
      plan_(std::move(plan)),
      on_done_(std::move(on_done)),
      schedule_(plan_.longest_thought),
      interruption_(loop),
      patience_(loop),
      starting_(plan_.threads) {
  patience_.start(longest_first_start, [this] { dispatch(); });
  metrics_.set_ready_thinkers(plan_.name, 0);
  for (int i = 0; i < plan_.threads; ++i) threads_.emplace_back(std::bind_front(&Pool::work, this));
}

void Pool::close() {
  for (auto& thread : threads_) thread.request_stop();
  handed_out_.close();
  for (const auto& [ticket, job] : jobs_) job->stop = true;
}

void Pool::submit(Ticket ticket, std::shared_ptr<const Question> question) {
  const auto left = question->clock_at(now()).transform([](auto clock) { return clock.left_ms; });
  schedule_.add(ticket, question->purpose, left, now(), question->longest_thought);
  jobs_[ticket] = std::make_shared<Job>(ticket, std::move(question), now());
  dispatch();
}

void Pool::withdraw(Ticket ticket) {
  const auto found = jobs_.find(ticket);
  if (found == jobs_.end()) return;
  if (schedule_.runs(ticket)) {
    found->second->withdrawn = true;
    found->second->stop = true;
    schedule_.interrupt(ticket);
  } else {
    schedule_.remove(ticket, now());
    jobs_.erase(found);
  }
  dispatch();
}

void Pool::work(const std::stop_token& closing) {
  setpriority(PRIO_PROCESS, 0, search_niceness);  // On Linux, of this thread alone.
  Backoff pauses(shortest_pause, longest_pause);
  for (bool first = true; !closing.stop_requested(); first = false) {
    if (!first) metrics_.count_restart(plan_.name);
    auto thinker = plan_.start_thinker(closing);
    if (closing.stop_requested()) return;
    loop_.post([this, first, ready = thinker.has_value()] { on_started(first, ready); });
    if (thinker) {
      if (!first) log::info("an engine has restarted", {{"engine", plan_.name}});
      if (serve(**thinker)) pauses.reset();
      thinker->reset();
    }
    const Millis pause = pauses.next();
    if (!thinker) {
      log::warning("an engine cannot start", {{"engine", plan_.name},
                                              {"cause", thinker.error().message},
                                              {"retry_ms", std::to_string(pause)}});
    }
    sleep(pause, closing);
  }
}

/// Until the thinker fails or the pool closes. Returns whether any search succeeded.
bool Pool::serve(Thinker& thinker) {
  bool any_succeeded = false;
  while (const auto job = handed_out_.take()) {
    auto result = think(thinker, **job);
    const bool failed = !result;
    loop_.post([this, job = *job, result = std::move(result)]() mutable {
      on_finished(*job, std::move(result));
    });
    if (failed) break;
    any_succeeded = true;
  }
  return any_succeeded;
}

Result<Finding> Pool::think(Thinker& thinker, const Job& job) const {
  const Question& question = *job.question;
  const bool hint = is_advice(question.purpose);
  std::shared_ptr<gpu::Client> farm;
  if (plan_.farm != nullptr) {
    const gpu::Share share{.table = std::hash<TableId>()(question.table),
                           .urgency = hint ? gpu::Urgency::analysis : gpu::Urgency::live,
                           .cancel = &job.stop};
    farm = std::make_shared<gpu::Client>(*plan_.farm, share);
  }
  return thinker.think(question, limits_for(job), {farm, farm}).transform([&](SearchResult found) {
    Finding finding{std::move(found)};
    if (hint && farm && question.game->setup().rules.family == game::Family::chess) {
      finding.opinions = chess::opinions(game::chess_history(*question.game).current(), *farm);
    }
    return finding;
  });
}

Millis Pool::time_for(const Question& question) const {
  const auto clock = question.clock_at(now());
  const Millis longest =
      std::min(plan_.longest_thought, question.longest_thought.value_or(plan_.longest_thought));
  return std::clamp<Millis>(clock ? clock->left_ms / searches_per_clock : longest, 1, longest);
}

SearchLimits Pool::limits_for(const Job& job) {
  return {.time_ms = job.allowed,
          .clock = job.question->clock_at(now()),
          .level = job.question->ai.level,
          .top = job.question->lines,
          .seed = random_number(),
          .cancel = &job.stop};
}

void Pool::on_started(bool first, bool ready) {
  if (first) --starting_;
  if (ready) metrics_.set_ready_thinkers(plan_.name, ++ready_);
  dispatch();
}

void Pool::on_finished(const Job& job, Result<Finding> result) {
  schedule_.remove(job.ticket, now());
  jobs_.erase(job.ticket);
  if (result) {
    const bool cut_short = job.stop && 2 * (now() - job.started) < job.allowed;
    result->hurried = !job.withdrawn && (plan_.always_hurried || cut_short);
    record(job, *result);
  } else {
    metrics_.set_ready_thinkers(plan_.name, --ready_);
    log::warning("an engine has failed", {{"engine", plan_.name},
                                          {"table", job.question->table},
                                          {"cause", result.error().message}});
  }
  if (!job.withdrawn) {
    on_done_(job.ticket, result ? std::optional(*std::move(result)) : std::nullopt);
  }
  dispatch();
}

void Pool::record(const Job& job, const Finding& found) {
  const SearchResult& result = found.search;
  const Metrics::Thought thought{.engine = plan_.name,
                                 .purpose = name(job.question->purpose),
                                 .waited = job.started - job.submitted,
                                 .took = now() - job.started,
                                 .nodes = result.nodes,
                                 .hurried = found.hurried};
  metrics_.count_thought(thought);
  log::debug("an engine has thought", {{"engine", thought.engine},
                                       {"table", job.question->table},
                                       {"purpose", thought.purpose},
                                       {"ai_level", std::to_string(job.question->ai.level)},
                                       {"waited_ms", std::to_string(thought.waited)},
                                       {"took_ms", std::to_string(thought.took)},
                                       {"source", name(result.source)},
                                       {"depth", std::to_string(result.depth)},
                                       {"nodes", std::to_string(result.nodes)},
                                       {"score", std::to_string(result.lines.front().score)},
                                       {"action", result.lines.front().actions.front()}});
}

void Pool::dispatch() {
  while (!working() && !jobs_.empty()) {
    const Ticket ticket = jobs_.extract(jobs_.begin()).key();
    schedule_.remove(ticket, now());
    on_done_(ticket, std::nullopt);
  }
  while (schedule_.running() < ready_) {
    const auto ticket = schedule_.start_next(now());
    if (!ticket) break;
    const auto& job = jobs_.at(*ticket);
    job->started = now();
    job->allowed = time_for(*job->question);
    handed_out_.push(job);
  }
  while (const auto next = schedule_.next_interruption()) {
    if (next->at > now()) return interruption_.start(next->at - now(), [this] { dispatch(); });
    jobs_.at(next->ticket)->stop = true;
    schedule_.interrupt(next->ticket);
  }
}

}  // namespace sixfold::server
