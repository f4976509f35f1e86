#include "server/seats/engines.hpp"

#include <algorithm>

namespace sixfold::server {
namespace {

constexpr Millis reserve_thought = 10;

Pool::Plan built_in_plan(const AiSettings& settings, gpu::Farm& farm) {
  return {std::string(built_in_engine), settings.threads, settings.longest_thought,
          [options = settings.chess](const auto& /*closing*/) { return start_built_in(options); },
          &farm};
}

/// It has no farm, so it can move even while a stalled GPU holds up the others.
Pool::Plan reserve_plan() {
  return {.name = std::string(reserve_engine),
          .longest_thought = reserve_thought,
          .start_thinker = [](const auto& /*closing*/) { return start_built_in({.hash_mb = 1}); },
          .always_hurried = true};
}

}  // namespace

Engines::Engines(Loop& loop, Metrics& metrics, const AiSettings& settings, gpu::Farm& farm)
    : loop_(loop),
      metrics_(metrics),
      built_in_(loop, metrics, built_in_plan(settings, farm),
                std::bind_front(&Engines::on_done, this)),
      reserve_(loop, metrics, reserve_plan(), std::bind_front(&Engines::on_done, this)) {
  for (const OutsideEngine& engine : settings.engines) {
    outside_.try_emplace(engine.name, loop, metrics,
                         Pool::Plan{engine.name, engine.processes, settings.longest_thought,
                                    std::bind_front(start_outside, engine), &farm},
                         std::bind_front(&Engines::on_done, this));
  }
}

Engines::~Engines() {
  // All at once, so that the waits for hung engines do not add up.
  for (auto& [name, pool] : outside_) pool.close();
}

Ticket Engines::ask(Question question, OnAnswered done) {
  const auto named = outside_.find(question.ai.engine);
  const bool gone = named == outside_.end() && !question.ai.engine.empty();
  if (gone) metrics_.count_fallback("unknown-engine");

  const Ticket ticket = ++last_ticket_;
  pending_.emplace(ticket, Pending{std::make_shared<const Question>(std::move(question)),
                                   std::move(done), Timer(loop_)});
  submit(ticket, named == outside_.end() ? built_in_ : named->second);
  return ticket;
}

void Engines::withdraw(Ticket ticket) {
  if (const auto pending = pending_.extract(ticket)) pending.mapped().pool->withdraw(ticket);
}

void Engines::submit(Ticket ticket, Pool& pool) {
  Pending& pending = pending_.at(ticket);
  pending.pool = &pool;
  pending.rescue.cancel();
  if (!pool.working()) {
    return pending.rescue.start(0, [this, ticket] { on_done(ticket, std::nullopt); });
  }
  pool.submit(ticket, pending.question);
  if (&pool != &reserve_) watch_clock(ticket);
}

void Engines::watch_clock(Ticket ticket) {
  Pending& pending = pending_.at(ticket);
  const auto clock = pending.question->clock_at(now());
  if (!clock) return;
  const auto rescue = [this, ticket, &pending] {
    metrics_.count_fallback("short-clock");
    pending.pool->withdraw(ticket);
    submit(ticket, reserve_);
  };
  const Time overrun = now() + clock->left_ms / overruns_per_clock;
  pending.rescue.start(clock->left_ms / waits_per_clock, [ticket, &pending, rescue, overrun] {
    if (!pending.pool->runs(ticket)) return rescue();
    pending.rescue.start(overrun - now(), rescue);
  });
}

void Engines::on_done(Ticket ticket, std::optional<Finding> found) {
  const Pool* pool = pending_.at(ticket).pool;
  if (!found && pool != &reserve_) {
    metrics_.count_fallback("engine-failed");
    return submit(ticket, pool == &built_in_ ? reserve_ : built_in_);
  }
  Pending pending = std::move(pending_.extract(ticket).mapped());
  const bool outside = pool != &built_in_ && pool != &reserve_;
  pending.done(*pending.question, std::move(found).transform([&](Finding result) {
    return Answer{std::move(result), outside ? pending.question->ai.engine : ""};
  }));
}

}  // namespace sixfold::server
