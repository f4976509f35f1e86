#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace sixfold::server {

/// What /metrics reports; metrics.cpp has each one's name and meaning. Any thread may record.
class Metrics {
 public:
  // A comment names the labels of a metric that has any.

  enum class Counter {
    moves,
    events,
    commit_failures,
    refusals,  ///< code
    tables,    ///< change: created, started, finished or closed
    matches,
    overflows,  ///< queue
    tables_taken,
    tables_lost,
    tables_stopped,
    lease_failures,
    relayed_messages,     ///< direction: sent or received
    http_requests,        ///< area, status
    certificate_reloads,  ///< result: ok or failed
    searched_nodes,       ///< engine, purpose
    hurried_searches,     ///< engine, purpose
    engine_restarts,      ///< engine
    engine_fallbacks,     ///< cause
    expired,              ///< kind: guests, logins or tables
  };

  enum class Gauge {
    connections,
    sockets,
    live_tables,
    owned_tables,
    thinking_seats,
    engine_threads,  ///< engine
    seekers,
    queue_length,  ///< queue
    nodes,
    database_up,
    draining,
    open_reports,
    certificate_expiry_timestamp_seconds,
    build_info,  ///< version, commit
  };

  enum class Timing {
    move,
    commit,
    search,       ///< engine, purpose
    search_wait,  ///< engine, purpose
    matchmaking_wait,
    http_request,  ///< area
    loop_delay,
  };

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
