#include "gpu/statistics.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include <sched.h>

namespace sixfold::gpu {

std::uint64_t Histogram::count() const { return std::reduce(counts.begin(), counts.end()); }

std::uint64_t Statistics::evaluations() const {
  std::uint64_t total = 0;
  for (std::size_t job = 0; job < all_jobs.size(); ++job) {
    total += on_cpu[job].sum + on_device[job].sum;
  }
  return total;
}

void SharedHistogram::add(std::uint64_t value) {
  const std::size_t bucket = value == 0 ? 0 : (std::bit_width(value - 1) + 1) / 2;
  Shard& shard = shards_[static_cast<unsigned>(sched_getcpu()) % shards_.size()];
  shard.counts[std::min(bucket, Histogram::buckets - 1)].fetch_add(1, std::memory_order_relaxed);
  shard.sum.fetch_add(value, std::memory_order_relaxed);
}

Histogram SharedHistogram::read() const {
  Histogram total;
  for (const Shard& shard : shards_) {
    for (std::size_t i = 0; i < Histogram::buckets; ++i) total.counts[i] += shard.counts[i];
    total.sum += shard.sum;
  }
  return total;
}

}  // namespace sixfold::gpu
