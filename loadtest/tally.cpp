#include "loadtest/tally.hpp"

#include <algorithm>
#include <cmath>

namespace sixfold::load {
namespace {

/// Bucket n ends at `growth` to the power n microseconds.
constexpr double growth = 1.01;

}  // namespace

void Latencies::add(Clock::duration latency) {
  const double micros = std::max(1.0, std::chrono::duration<double, std::micro>(latency).count());
  const auto bucket = static_cast<std::size_t>(std::ceil(std::log(micros) / std::log(growth)));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
}

double Latencies::percentile_ms(double share) const {
  auto left = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(count_)));
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    left -= buckets_[bucket];
    if (left <= 0) return std::pow(growth, bucket) / 1000;
  }
  return 0;
}

}  // namespace sixfold::load
