#pragma once

#include <algorithm>
#include <string>

#include "server/runtime/clock.hpp"

namespace sixfold::server::bridges {

/// The waits between attempts to reach a site: 0.25 s, doubling up to 16 s.
class Backoff {
 public:
  /// A connection that has lasted this long starts the series afresh.
  static constexpr Millis steady = 30'000;

  void connected(Time time) { connected_ = time; }

  /// The wait after a failure at this time.
  Millis failed(Time time) {
    if (connected_ != 0 && time - connected_ >= steady) failures_ = 0;
    connected_ = 0;
    return Millis{250} << std::min(failures_++, 6);
  }

  /// In a row.
  [[nodiscard]] int failures() const { return failures_; }

 private:
  Time connected_ = 0;
  int failures_ = 0;
};

/// How long to send nothing after a 429: a full minute, or more if the site asks for it.
constexpr Millis rate_limit_pause(Millis retry_after) {
  return std::clamp<Millis>(retry_after, 60'000, 3'600'000);
}

/// Rounded up, such as "2 s".
inline std::string seconds_text(Millis time) { return std::to_string((time + 999) / 1000) + " s"; }

}  // namespace sixfold::server::bridges
