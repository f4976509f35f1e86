#pragma once

#include <string>

#include <boost/unordered/unordered_flat_map.hpp>

#include "engine-core/base/error.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {

/// Allows `burst` actions at once, and then one each `interval`.
struct Rate {
  int burst = 0;
  Millis interval = 0;
};

/// One party's allowance under a rate.
class Allowance {
 public:
  /// Counts an action and returns 0, or refuses it and returns how long to wait.
  Millis take(Rate rate, Time now);

  /// Whether it is as good as new.
  [[nodiscard]] bool rested(Time now) const { return rested_at_ <= now; }

 private:
  Time rested_at_ = 0;
};

/// An allowance for each key, such as an address or an account. It forgets keys that have rested.
class RateLimiter {
 public:
  /// `scale` multiplies both the burst and the pace; see the `rate_scale` setting.
  RateLimiter(Rate rate, int scale);

  /// As Allowance::take.
  Millis take(const std::string& key, Time now);

  /// Counts an action, or refuses and logs it. `actions` goes on from "too many".
  Result<void> spend(const std::string& key, std::string_view actions);

  /// Tells the operator that `actions`, such as "new guests from your address", were refused.
  void log_refusal(std::string_view actions);

 private:
  Rate rate_;
  log::Throttle refusals_;
  boost::unordered_flat_map<std::string, Allowance> allowances_;
  std::size_t next_sweep_size_ = 0;
};

}  // namespace sixfold::server
