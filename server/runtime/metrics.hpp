#pragma once

#include <array>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace sixfold::server {

struct Metric {
  std::string_view name;  ///< After "sixfold_".
  const char* help;
  std::array<const char*, 2> labels{};
};

inline constexpr auto counter_list = std::to_array<Metric>({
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
    {"reviews_total", "Reviews that this node has computed, or had to refuse.", {"result"}},
    {"chances_total", "Positions whose win chances were worked out for spectators."},
    {"pushes_total", "Notifications given to push services.", {"result"}},
    {"backup_failures_total", "Daily backups that failed."},
    {"expired_total", "Abandoned guests, old logins and empty tables removed.", {"kind"}},
});

inline constexpr auto gauge_list = std::to_array<Metric>({
    {"connections", "Open connections of clients, WebSockets included."},
    {"sockets", "Open WebSockets."},
    {"live_tables", "Tables that are waiting or playing, on all nodes."},
    {"owned_tables", "Tables that this node holds."},
    {"thinking_seats", "AI seats whose turn it is."},
    {"network_searches", "Cube searches with the network that are under way."},
    {"tree_bytes", "The size to which the cube's trees, in use or kept, may grow."},
    {"engine_threads", "Threads or processes that are up.", {"engine"}},
    {"seekers", "Players who wait for a match."},
    {"tournaments", "Tournaments under way or about to start. Only the leader counts them."},
    {"queue_length", "Items that wait in a queue.", {"queue"}},
    {"nodes", "Nodes with a lease, as this one sees them."},
    {"database_up", "1 if the database answers and renews this node's lease."},
    {"draining", "1 once this node has been told to stop."},
    {"open_reports", "Reports that the operator has not closed."},
    {"certificate_expiry_timestamp_seconds", "When the certificate in use ends."},
    {"last_backup_timestamp_seconds", "When the last daily backup was made; 0 if they are off."},
    {"build_info", "The version and commit of the program.", {"version", "commit"}},
});

inline constexpr auto timing_list = std::to_array<Metric>({
    {"move_seconds", "Time from a move's arrival at its table to its commit."},
    {"commit_seconds", "Time to commit a batch of events."},
    {"thought_seconds", "Time that a search took.", {"engine", "purpose"}},
    {"thought_wait_seconds", "Time that a search waited for a thread.", {"engine", "purpose"}},
    {"matchmaking_wait_seconds", "Time that a matched player had waited."},
    {"http_request_seconds", "Time to the start of an HTTP answer.", {"area"}},
    {"loop_delay_seconds", "How late the event loop ran a timer."},
});

/// A name from one of these lists. Any other does not compile.
template <const auto& List>
struct MetricName {
  consteval MetricName(const char* name) {
    while (List.at(index).name != name) ++index;
  }

  std::size_t index = 0;
};

/// What /metrics reports. Any thread may record.
class Metrics {
 public:
  using Counter = MetricName<counter_list>;
  using Gauge = MetricName<gauge_list>;
  using Timing = MetricName<timing_list>;

  /// The values of a metric's labels, in order. Each must come from a small, closed set.
  using Labels = std::initializer_list<std::string_view>;

  Metrics();
  ~Metrics();

  void count(Counter counter, Labels labels = {}, std::size_t times = 1);
  void observe(Timing timing, double seconds, Labels labels = {});
  void set(Gauge gauge, double value, Labels labels = {});

  /// Has `render` read a gauge afresh each time. Call both on the loop, and neither once what
  /// `read` refers to has gone.
  void watch(Gauge gauge, std::function<double()> read, Labels labels = {});

  /// Everything, in Prometheus's text format.
  std::string render();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
