#include "server/runtime/metrics.hpp"

#include <array>
#include <utility>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "server/runtime/clock.hpp"
#include "server/runtime/process_metrics.hpp"

namespace sixfold::server {
namespace {

struct Description {
  const char* name;
  const char* help;
  std::array<const char*, 2> labels{};
};

// Each list is in the order of its enum.

constexpr auto counter_list = std::to_array<Description>({
    {"moves_total", "Moves committed at this node's tables."},
    {"events_total", "Table events committed."},
    {"commit_failures_total", "Commits that failed and were tried again."},
    {"refusals_total", "Messages refused, by error code.", {"code"}},
    {"tables_total", "Tables that were created, started, finished or closed here.", {"change"}},
    {"matches_total", "Tables that matchmaking has filled."},
    {"overflows_total", "Work refused, or clients dropped, at a full queue.", {"queue"}},
    {"tables_taken_total", "Live tables that this node has taken over."},
    {"tables_lost_total", "Tables that another node has taken from this one."},
    {"tables_stopped_total", "Times that a table was damaged, or could not be stored."},
    {"lease_failures_total", "Times that this node's lease has run out."},
    {"relayed_messages_total", "Messages between this node and others.", {"direction"}},
    {"http_requests_total", "HTTP requests answered.", {"area", "status"}},
    {"certificate_reloads_total", "Attempts to read the certificate again.", {"result"}},
    {"thought_nodes_total", "Positions searched.", {"engine", "purpose"}},
    {"hurried_thoughts_total", "Searches cut to under half of their time.", {"engine", "purpose"}},
    {"engine_restarts_total", "Attempts to start an engine again.", {"engine"}},
    {"engine_fallbacks_total", "Searches that another engine took over.", {"cause"}},
    {"expired_total", "Abandoned guests, old logins and empty tables removed.", {"kind"}},
});
static_assert(counter_list.size() == std::to_underlying(Metrics::Counter::expired) + 1);

constexpr auto gauge_list = std::to_array<Description>({
    {"connections", "Open connections of clients, WebSockets included."},
    {"sockets", "Open WebSockets."},
    {"live_tables", "Tables that are waiting or playing, on all nodes."},
    {"owned_tables", "Tables that this node holds."},
    {"thinking_seats", "AI seats whose turn it is."},
    {"engine_threads", "Threads or processes that are up.", {"engine"}},
    {"seekers", "Players who wait for a match."},
    {"queue_length", "Items that wait in a queue.", {"queue"}},
    {"nodes", "Nodes with a lease, as this one sees them."},
    {"database_up", "1 if the database answers and renews this node's lease."},
    {"draining", "1 once this node has been told to stop."},
    {"open_reports", "Reports that the operator has not closed."},
    {"certificate_expiry_timestamp_seconds", "When the certificate in use ends."},
    {"build_info", "The version and commit of the program.", {"version", "commit"}},
});
static_assert(gauge_list.size() == std::to_underlying(Metrics::Gauge::build_info) + 1);

constexpr auto timing_list = std::to_array<Description>({
    {"move_seconds", "Time from a move's arrival at its table to its commit."},
    {"commit_seconds", "Time to commit a batch of events."},
    {"thought_seconds", "Time that a search took.", {"engine", "purpose"}},
    {"thought_wait_seconds", "Time that a search waited for a thread.", {"engine", "purpose"}},
    {"matchmaking_wait_seconds", "Time that a matched player had waited."},
    {"http_request_seconds", "Time to the start of an HTTP answer.", {"area"}},
    {"loop_delay_seconds", "How late the event loop ran a timer."},
});
static_assert(timing_list.size() == std::to_underlying(Metrics::Timing::loop_delay) + 1);

prometheus::Histogram::BucketBoundaries buckets_of(Metrics::Timing timing) {
  using enum Metrics::Timing;
  if (timing == search || timing == search_wait) return {0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10};
  if (timing == matchmaking_wait) return {0.5, 1, 2.5, 5, 10, 30, 60, 120, 300};
  return {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5};
}

/// The series of one metric.
template <class Kind>
struct Series {
  const Description& description;
  prometheus::Family<Kind>& family;
  Kind* only = nullptr;  ///< Of a metric without labels: it exists from the start, and is quick.

  Kind& with(Metrics::Labels values, const auto&... buckets) const {
    if (only != nullptr) return *only;
    prometheus::Labels labels;
    for (const std::string_view value : values) {
      const char* name = description.labels.at(labels.size());
      if (name != nullptr) labels.emplace(name, value);
    }
    return family.Add(labels, buckets...);
  }
};

}  // namespace

struct Metrics::State {
  State() {
    for (const auto& each : counter_list) add(counter_series, each);
    for (const auto& each : gauge_list) add(gauge_series, each);
    for (const auto& each : timing_list) {
      add(timing_series, each, buckets_of(static_cast<Timing>(timing_series.size())));
    }
  }

  template <class Kind>
  void add(std::vector<Series<Kind>>& all, const Description& described, const auto&... buckets) {
    auto& added = all.emplace_back(described, prometheus::detail::Builder<Kind>()
                                                  .Name(std::string("sixfold_") + described.name)
                                                  .Help(described.help)
                                                  .Register(registry));
    if (described.labels[0] == nullptr) added.only = &added.family.Add({}, buckets...);
  }

  prometheus::Registry registry;
  double started = static_cast<double>(now()) / 1000;
  std::vector<Series<prometheus::Counter>> counter_series;
  std::vector<Series<prometheus::Gauge>> gauge_series;
  std::vector<Series<prometheus::Histogram>> timing_series;
  std::vector<std::pair<prometheus::Gauge*, std::function<double()>>> watched;
};

Metrics::Metrics() : state_(std::make_unique<State>()) {
  // A series that first appears with the value 1 shows no increase, and so raises no alert.
  const auto begin = [this](Counter counter, Labels values) {
    for (const std::string_view value : values) count(counter, {value}, 0);
  };
  begin(Counter::tables, {"created", "started", "finished", "closed"});
  begin(Counter::overflows, {"mailbox", "outbox", "relay", "tables"});
  begin(Counter::relayed_messages, {"sent", "received"});
  begin(Counter::certificate_reloads, {"ok", "failed"});
  begin(Counter::expired, {"guests", "logins", "tables"});
  begin(Counter::engine_fallbacks, {"engine-failed", "unknown-engine", "short-clock"});
}

Metrics::~Metrics() = default;

void Metrics::count(Counter counter, Labels labels, std::size_t times) {
  const auto& series = state_->counter_series[std::to_underlying(counter)];
  series.with(labels).Increment(static_cast<double>(times));
}

void Metrics::observe(Timing timing, double seconds, Labels labels) {
  const auto& series = state_->timing_series[std::to_underlying(timing)];
  (series.only != nullptr ? *series.only : series.with(labels, buckets_of(timing)))
      .Observe(seconds);
}

void Metrics::set(Gauge gauge, double value, Labels labels) {
  state_->gauge_series[std::to_underlying(gauge)].with(labels).Set(value);
}

void Metrics::watch(Gauge gauge, std::function<double()> read, Labels labels) {
  state_->watched.emplace_back(&state_->gauge_series[std::to_underlying(gauge)].with(labels),
                               std::move(read));
}

std::string Metrics::render() {
  for (const auto& [gauge, read] : state_->watched) gauge->Set(read());
  auto families = state_->registry.Collect();
  families.append_range(process_metrics(state_->started));
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace sixfold::server
