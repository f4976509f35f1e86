#pragma once

#include <memory>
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

  /// A key's allowance, for a caller that spends it often. It is not forgotten while it is held.
  std::shared_ptr<Allowance> hold(const std::string& key) { return find(key, now()); }

  /// As the other, for an allowance that the caller has.
  Result<void> spend(Allowance& allowance, Time now, std::string_view actions);

  /// Tells the operator that `actions`, such as "new guests from your address", were refused.
  void log_refusal(std::string_view actions);

 private:
  const std::shared_ptr<Allowance>& find(const std::string& key, Time now);
  Millis take(Allowance& allowance, Time now) const;

  Rate rate_;
  log::Throttle refusals_;
  boost::unordered_flat_map<std::string, std::shared_ptr<Allowance>> allowances_;
  std::size_t next_sweep_size_ = 0;
};

}  // namespace sixfold::server
