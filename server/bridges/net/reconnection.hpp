#pragma once

#include "server/runtime/backoff.hpp"

namespace sixfold::server::bridges::net {

/// The waits between attempts to reach a site.
constexpr Backoff site_backoff{250, 16'000};

/// When to connect again. The waits start afresh only after a connection that has lasted.
class Reconnection {
 public:
  static constexpr Millis steady = 30'000;

  void connected(Time time) { connected_ = time; }

  /// The wait after a failure at this time.
  Millis failed(Time time) {
    if (connected_ != 0 && time - connected_ >= steady) *this = {};
    connected_ = 0;
    ++failures_;
    return backoff_.next();
  }

  [[nodiscard]] bool hopeless() const { return failures_ > max_failures; }

 private:
  static constexpr int max_failures = 8;

  Backoff backoff_ = site_backoff;
  Time connected_ = 0;
  int failures_ = 0;  ///< In a row.
};

}  // namespace sixfold::server::bridges::net
