#pragma once

#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

/// How often HTTP clients may do what. An address may be a school: its bursts let 300 people arrive
/// at once and try a few times each, and are back by the next lesson.
struct Rates {
  static constexpr Millis second = 1000;

  int scale = 1;
  RateLimiter loads_by_account{{100, 200}, scale};
  RateLimiter bot_chat_by_game{{20, second}, scale};
  RateLimiter analyses_by_address{{20, 2 * second}, scale};
};

}  // namespace sixfold::server
