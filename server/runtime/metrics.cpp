#include "server/runtime/metrics.hpp"

#include <ctime>
#include <fstream>

#include <dirent.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/runtime/clock.hpp"

namespace sixfold::server {
namespace {

prometheus::Histogram::BucketBoundaries buckets_of(const Metric& timing) {
  if (timing.name.starts_with("thought_")) return {0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10};
  if (timing.name.starts_with("matchmaking_")) return {0.5, 1, 2.5, 5, 10, 30, 60, 120, 300};
  return {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5};
}

/// The series of one metric.
template <class Kind>
struct Series {
  const Metric& description;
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

double cpu_seconds() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double resident_bytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double max_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<double>(limit.rlim_cur);
}

double open_files() {
  // Since Linux 6.2 the folder's size is the count, which spares the loop a walk over each socket.
  constexpr const char* path = "/proc/self/fd";
  struct stat folder{};
  if (stat(path, &folder) == 0 && folder.st_size > 0) return static_cast<double>(folder.st_size);

  DIR* listing = opendir(path);
  if (listing == nullptr) return errno == EMFILE ? max_files() : 0;
  double count = -3;  // Its own descriptor, "." and "..".
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
  while (readdir(listing) != nullptr) ++count;
  closedir(listing);
  return count;
}

/// Under the names that all Prometheus clients use.
std::vector<prometheus::MetricFamily> process_metrics(double start_seconds) {
  using enum prometheus::MetricType;
  const auto number = [](double value) {
    return std::vector<prometheus::ClientMetric>{{.counter = {value}, .gauge = {value}}};
  };
  return {
      {"process_cpu_seconds_total", "CPU time, user and system.", Counter, number(cpu_seconds())},
      {"process_resident_memory_bytes", "Memory in use.", Gauge, number(resident_bytes())},
      {"process_open_fds", "Open files and sockets.", Gauge, number(open_files())},
      {"process_max_fds", "The limit on open files and sockets.", Gauge, number(max_files())},
      {"process_start_time_seconds", "When the server started.", Gauge, number(start_seconds)},
  };
}

}  // namespace

struct Metrics::State {
  State() {
    for (const auto& each : counter_list) add(counter_series, each);
    for (const auto& each : gauge_list) add(gauge_series, each);
    for (const auto& each : timing_list) add(timing_series, each, buckets_of(each));
  }

  template <class Kind>
  void add(std::vector<Series<Kind>>& all, const Metric& described, const auto&... buckets) {
    prometheus::detail::Builder<Kind> builder;
    builder.Name("sixfold_" + std::string(described.name)).Help(described.help);
    auto& added = all.emplace_back(described, builder.Register(registry));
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
  begin("tables_total", {"created", "started", "finished", "closed"});
  begin("overflows_total", {"mailbox", "outbox", "push", "relay", "tables"});
  begin("pushes_total", {"sent", "gone", "failed"});
  begin("relayed_messages_total", {"sent", "received"});
  begin("certificate_reloads_total", {"ok", "failed"});
  begin("expired_total", {"guests", "logins", "tables"});
  begin("reviews_total", {"done", "refused"});
  begin("engine_fallbacks_total", {"engine-failed", "unknown-engine", "short-clock"});
}

Metrics::~Metrics() = default;

void Metrics::count(Counter counter, Labels labels, std::size_t times) {
  state_->counter_series[counter.index].with(labels).Increment(static_cast<double>(times));
}

void Metrics::observe(Timing timing, double seconds, Labels labels) {
  const auto& series = state_->timing_series[timing.index];
  (series.only != nullptr ? *series.only : series.with(labels, buckets_of(series.description)))
      .Observe(seconds);
}

void Metrics::set(Gauge gauge, double value, Labels labels) {
  state_->gauge_series[gauge.index].with(labels).Set(value);
}

void Metrics::watch(Gauge gauge, std::function<double()> read, Labels labels) {
  state_->watched.emplace_back(&state_->gauge_series[gauge.index].with(labels), std::move(read));
}

std::string Metrics::render() {
  for (const auto& [gauge, read] : state_->watched) gauge->Set(read());
  auto families = state_->registry.Collect();
  families.append_range(process_metrics(state_->started));
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace sixfold::server
