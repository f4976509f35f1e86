#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace sixfold::server {

/// What /metrics reports. Any thread may record.
class Metrics {
 public:
  struct Gauges {
    std::size_t sockets = 0;
    std::size_t live_tables = 0;
    std::size_t thinking_seats = 0;
  };

  Metrics();
  ~Metrics();

  void count_commit(std::size_t events, double seconds);
  void count_commit_failure();

  /// `code` comes from the protocol's closed set, which bounds the label.
  void count_refusal(std::string_view code);

  /// Everything, in Prometheus's text format.
  std::string render(const Gauges& gauges);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
