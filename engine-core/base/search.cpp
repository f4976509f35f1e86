#include "engine-core/base/search.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace sixfold {
namespace {

/// A move gets this share of the clock, and half of the increment.
constexpr int clock_shares = 30;

std::int64_t now_us() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

}  // namespace

std::string_view name(SearchSource source) {
  switch (source) {
    case SearchSource::search:
      return "search";
    case SearchSource::book:
      return "book";
    case SearchSource::tablebase:
      return "tablebase";
  }
  std::unreachable();
}

std::uint64_t SearchResult::nodes_per_second() const {
  return nodes * 1000 / static_cast<std::uint64_t>(std::max<std::int64_t>(time_ms, 1));
}

std::optional<std::int64_t> SearchLimits::fixed_time_ms() const {
  return time_ms || depth || nodes || clock ? time_ms : default_time_ms;
}

SearchTimer::SearchTimer(const SearchLimits& limits)
    : start_us_(now_us()), budget_ms_(limits.fixed_time_ms()), cancel_(limits.cancel) {
  if (const auto& clock = limits.clock) {
    const std::int64_t share =
        std::min(clock->left_ms / clock_shares + clock->increment_ms / 2, clock->left_ms / 2);
    budget_ms_ = std::min(share, budget_ms_.value_or(share));
  }
}

bool SearchTimer::expired() {
  expired_ = expired_ || (cancel_ != nullptr && cancel_->load(std::memory_order_relaxed)) ||
             (budget_ms_ && elapsed_ms() >= *budget_ms_);
  return expired_;
}

std::int64_t SearchTimer::elapsed_ms() const { return (now_us() - start_us_) / 1000; }

}  // namespace sixfold
