#include "sixfold/base/search.hpp"

#include <chrono>

namespace sixfold {
namespace {

std::int64_t now_us() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

}  // namespace

SearchTimer::SearchTimer(const SearchLimits& limits)
    : start_us_(now_us()), budget_ms_(limits.time_ms), cancel_(limits.cancel) {
  if (!limits.time_ms && !limits.depth) budget_ms_ = SearchLimits::default_time_ms;
}

bool SearchTimer::expired() {
  expired_ = expired_ || (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) ||
             (budget_ms_ && elapsed_ms() >= *budget_ms_);
  return expired_;
}

std::int64_t SearchTimer::elapsed_ms() const { return (now_us() - start_us_) / 1000; }

}  // namespace sixfold
