#pragma once

#include <algorithm>
#include <utility>

#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// The pauses between attempts that keep failing. Each is twice the last, up to a limit.
class Backoff {
 public:
  constexpr Backoff(Millis first, Millis longest)
      : first_(first), longest_(longest), next_(first) {}

  Millis next() { return std::exchange(next_, std::min(2 * next_, longest_)); }

  /// After a success.
  void reset() { next_ = first_; }

 private:
  Millis first_;
  Millis longest_;
  Millis next_;
};

}  // namespace sixfold::server
