#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// What /metrics reports; metrics.cpp has each one's name and meaning. Any thread may record.
class Metrics {
 public:
  // A comment names the labels of a metric that has any.

  enum class Counter {
    moves,
    tables,  ///< change: created, started, finished or closed
    matches,
    overflows,  ///< queue
    tables_taken,
    tables_lost,
    tables_stopped,
    lease_failures,
    relayed_messages,     ///< direction: sent or received
    http_requests,        ///< area, status
    certificate_reloads,  ///< result: ok or failed
    expired,              ///< kind: guests, logins or tables
  };

  enum class Gauge {
    connections,
    sockets,
    live_tables,
    owned_tables,
    thinking_seats,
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
    matchmaking_wait,
    http_request,  ///< area
    loop_delay,
  };

  /// The values of a metric's labels, in order. Each must come from a small, closed set.
  using Labels = std::initializer_list<std::string_view>;

  /// One search by an engine.
  struct Search {
    std::string_view engine;
    std::string_view purpose;
    Millis waited = 0;
    Millis took = 0;
    std::uint64_t nodes = 0;
    bool hurried = false;
  };

  Metrics();
  ~Metrics();

  void count(Counter counter, Labels labels = {}, std::size_t times = 1);
  void observe(Timing timing, double seconds, Labels labels = {});
  void set(Gauge gauge, double value, Labels labels = {});

  /// Has `render` read a gauge afresh each time. Call both on the loop, and neither once what
  /// `read` refers to has gone.
  void watch(Gauge gauge, std::function<double()> read, Labels labels = {});

  void count_commit(std::size_t events, double seconds);
  void count_commit_failure();

  /// `code` comes from the protocol's closed set, which bounds the label.
  void count_refusal(std::string_view code);

  // The names of engines are the operator's, which bounds these labels.
  void count_search(const Search& search);
  void count_restart(std::string_view engine);
  void set_ready_workers(std::string_view engine, std::size_t count);

  /// Another engine has taken over a question. `cause` is a fixed word.
  void count_fallback(std::string_view cause);

  /// Everything, in Prometheus's text format.
  std::string render();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
