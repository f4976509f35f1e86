#include "server/runtime/rate_limiter.hpp"

#include <algorithm>
#include <format>

namespace sixfold::server {
namespace {

/// A limiter counts in microseconds, since a short interval scaled in milliseconds would be 0.
constexpr Millis ticks_per_ms = 1000;

/// Enough that a busy site's keys are not forgotten and added again with each request.
constexpr std::size_t keys_between_sweeps = 4096;

}  // namespace

Millis Allowance::take(Rate rate, Time now) {
  const Time rested_at = std::max(rested_at_, now) + rate.interval;
  const Millis wait = rested_at - now - rate.burst * rate.interval;
  if (wait > 0) return wait;
  rested_at_ = rested_at;
  return 0;
}

RateLimiter::RateLimiter(Rate rate, int scale)
    : rate_{rate.burst * scale, rate.interval * ticks_per_ms / scale} {}

const std::shared_ptr<Allowance>& RateLimiter::find(const std::string& key, Time now) {
  // Sweeping each time the map has doubled costs a constant per key.
  if (allowances_.size() >= next_sweep_size_) {
    erase_if(allowances_, [&](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->rested(now * ticks_per_ms);
    });
    next_sweep_size_ = 2 * allowances_.size() + keys_between_sweeps;
  }
  auto& allowance = allowances_[key];
  if (!allowance) allowance = std::make_shared<Allowance>();
  return allowance;
}

Millis RateLimiter::take(const std::string& key, Time now) { return take(*find(key, now), now); }

Millis RateLimiter::take(Allowance& allowance, Time now) const {
  return (allowance.take(rate_, now * ticks_per_ms) + ticks_per_ms - 1) / ticks_per_ms;
}

Result<void> RateLimiter::spend(const std::string& key, std::string_view actions) {
  const Time moment = now();
  return spend(*find(key, moment), moment, actions);
}

Result<void> RateLimiter::spend(Allowance& allowance, Time now, std::string_view actions) {
  const Millis wait = take(allowance, now);
  if (wait == 0) return {};
  log_refusal(actions);
  return std::unexpected(
      Error{ErrorCode::rate_limited,
            std::format("too many {}: try again in {} s", actions, (wait + 999) / 1000), wait});
}

void RateLimiter::log_refusal(std::string_view actions) {
  refusals_.warning("a rate limit refused a client; the setting rate_scale raises it",
                    {{"limit", actions}});
}

}  // namespace sixfold::server
