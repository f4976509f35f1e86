#include "server/runtime/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace sixfold::server {

struct Metrics::State {
  template <class Kind>
  prometheus::Family<Kind>& family(prometheus::detail::Builder<Kind> builder,
                                   const std::string& name, const std::string& help) {
    return builder.Name("sixfold_" + name).Help(help).Register(registry);
  }
  prometheus::Gauge& gauge(const std::string& name, const std::string& help) {
    return family(prometheus::BuildGauge(), name, help).Add({});
  }
  prometheus::Family<prometheus::Counter>& counters(const std::string& name,
                                                    const std::string& help) {
    return family(prometheus::BuildCounter(), name, help);
  }

  prometheus::Registry registry;
  prometheus::Gauge& sockets = gauge("sockets", "Open WebSockets.");
  prometheus::Gauge& live_tables = gauge("live_tables", "Tables that are waiting or playing.");
  prometheus::Gauge& thinking_seats = gauge("thinking_seats", "AI seats whose turn it is.");
  prometheus::Counter& events = counters("events_total", "Table events committed.").Add({});
  prometheus::Counter& commit_failures =
      counters("commit_failures_total", "Commits that failed and were tried again.").Add({});
  prometheus::Family<prometheus::Counter>& refusals =
      counters("refusals_total", "Messages refused, by error code.");
  prometheus::Histogram& commit_seconds =
      family(prometheus::BuildHistogram(), "commit_seconds", "Time to commit a batch of events.")
          .Add({}, prometheus::Histogram::BucketBoundaries{0.0005, 0.001, 0.0025, 0.005, 0.01,
                                                           0.025, 0.05, 0.1, 0.25, 1, 5});
  const prometheus::Histogram::BucketBoundaries thought_buckets{0.01, 0.05, 0.1, 0.25,
                                                                0.5,  1,    2.5, 10};
  prometheus::Family<prometheus::Histogram>& thought_seconds =
      family(prometheus::BuildHistogram(), "thought_seconds", "Time that a search took.");
  prometheus::Family<prometheus::Histogram>& thought_wait_seconds =
      family(prometheus::BuildHistogram(), "thought_wait_seconds",
             "Time that a search waited for a thread.");
  prometheus::Family<prometheus::Counter>& thought_nodes =
      counters("thought_nodes_total", "Positions searched.");
  prometheus::Family<prometheus::Counter>& hurried_thoughts =
      counters("hurried_thoughts_total", "Searches cut short to make way for others.");
  prometheus::Family<prometheus::Gauge>& engine_threads =
      family(prometheus::BuildGauge(), "engine_threads", "Threads or processes that are up.");
  prometheus::Family<prometheus::Counter>& engine_restarts =
      counters("engine_restarts_total", "Attempts to start an engine again.");
  prometheus::Family<prometheus::Counter>& engine_fallbacks =
      counters("engine_fallbacks_total", "Searches that another engine took over.");
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}
Metrics::~Metrics() = default;

void Metrics::count_commit(std::size_t events, double seconds) {
  state_->events.Increment(static_cast<double>(events));
  state_->commit_seconds.Observe(seconds);
}

void Metrics::count_commit_failure() { state_->commit_failures.Increment(); }

void Metrics::count_refusal(std::string_view code) {
  state_->refusals.Add({{"code", std::string(code)}}).Increment();
}

void Metrics::count_thought(const Thought& thought) {
  const prometheus::Labels labels{{"engine", std::string(thought.engine)},
                                  {"purpose", std::string(thought.purpose)}};
  const auto seconds = [](Millis time) { return static_cast<double>(time) / 1000; };
  state_->thought_seconds.Add(labels, state_->thought_buckets).Observe(seconds(thought.took));
  state_->thought_wait_seconds.Add(labels, state_->thought_buckets)
      .Observe(seconds(thought.waited));
  state_->thought_nodes.Add(labels).Increment(static_cast<double>(thought.nodes));
  state_->hurried_thoughts.Add(labels).Increment(thought.hurried ? 1 : 0);
}

void Metrics::count_restart(std::string_view engine) {
  state_->engine_restarts.Add({{"engine", std::string(engine)}}).Increment();
}

void Metrics::set_ready_thinkers(std::string_view engine, std::size_t count) {
  state_->engine_threads.Add({{"engine", std::string(engine)}}).Set(static_cast<double>(count));
}

void Metrics::count_fallback(std::string_view cause) {
  state_->engine_fallbacks.Add({{"cause", std::string(cause)}}).Increment();
}

std::string Metrics::render(const Gauges& gauges) {
  state_->sockets.Set(static_cast<double>(gauges.sockets));
  state_->live_tables.Set(static_cast<double>(gauges.live_tables));
  state_->thinking_seats.Set(static_cast<double>(gauges.thinking_seats));
  return prometheus::TextSerializer().Serialize(state_->registry.Collect());
}

}  // namespace sixfold::server
