#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace sixfold::load {

using Clock = std::chrono::steady_clock;
using Moment = Clock::time_point;

inline double seconds_since(Moment start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A histogram whose buckets are 1% wide.
class Latencies {
 public:
  void add(Clock::duration latency);

  /// The time within which this share of them came, rounded up; 0 if there are none.
  [[nodiscard]] double percentile_ms(double share) const;

 private:
  std::vector<std::int64_t> buckets_;
  std::int64_t count_ = 0;
};

/// What went wrong, by a short code.
struct Fault {
  std::int64_t count = 0;
  std::string example;
};
using Faults = std::map<std::string, Fault>;

inline void note(Faults& faults, std::string_view code, std::string_view example) {
  Fault& fault = faults[std::string(code)];
  if (fault.count++ == 0) fault.example = example;
}

/// What the tables have done since a measurement began.
struct Tally {
  Latencies latencies;  ///< From when a move was due until the last seat had it.
  std::int64_t moves = 0;
  std::int64_t cube_moves = 0;
  std::int64_t games = 0;
  std::int64_t chat_lines = 0;
  std::int64_t reconnections = 0;
};

}  // namespace sixfold::load
