#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// What /metrics reports. Any thread may record.
class Metrics {
 public:
  struct Gauges {
    std::size_t sockets = 0;
    std::size_t live_tables = 0;
    std::size_t thinking_seats = 0;
  };

  /// One search by an engine.
  struct Thought {
    std::string_view engine;
    std::string_view purpose;
    Millis waited = 0;
    Millis took = 0;
    std::uint64_t nodes = 0;
    bool hurried = false;
  };

  Metrics();
  ~Metrics();

  void count_commit(std::size_t events, double seconds);
  void count_commit_failure();

  /// `code` comes from the protocol's closed set, which bounds the label.
  void count_refusal(std::string_view code);

  // The names of engines are the operator's, which bounds these labels.
  void count_thought(const Thought& thought);
  void count_restart(std::string_view engine);
  void set_ready_thinkers(std::string_view engine, std::size_t count);

  /// Another engine has taken over a question. `cause` is a fixed word.
  void count_fallback(std::string_view cause);

  /// Everything, in Prometheus's text format.
  std::string render(const Gauges& gauges);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
