#include "server/runtime/rate_limiter.hpp"

#include <algorithm>

namespace sixfold::server {

Millis Allowance::take(Rate rate, Time now) {
  const Time rested_at = std::max(rested_at_, now) + rate.interval;
  const Millis wait = rested_at - now - rate.burst * rate.interval;
  if (wait > 0) return wait;
  rested_at_ = rested_at;
  return 0;
}

RateLimiter::RateLimiter(Rate rate, int scale) : rate_{rate.burst * scale, rate.interval / scale} {}

Millis RateLimiter::take(const std::string& key, Time now) {
  // Sweeping each time the map has doubled costs a constant per key.
  if (allowances_.size() >= next_sweep_size_) {
    std::erase_if(allowances_, [&](const auto& entry) { return entry.second.rested(now); });
    next_sweep_size_ = 2 * allowances_.size() + 64;
  }
  return allowances_[key].take(rate_, now);
}

}  // namespace sixfold::server
