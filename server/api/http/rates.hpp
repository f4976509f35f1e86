#pragma once

#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

/// How often HTTP clients may do what. A burst per address leaves room for a classroom behind one.
struct Rates {
  static constexpr Millis second = 1000;
  static constexpr Millis minute = 60 * second;

  int scale = 1;
  RateLimiter requests_by_address{{1200, 20}, scale};
  RateLimiter requests_by_account{{300, 100}, scale};
  RateLimiter moves_by_account{{300, 25}, scale};
  RateLimiter loads_by_account{{100, 200}, scale};
  RateLimiter bot_chat_by_game{{20, second}, scale};
  RateLimiter analyses_by_address{{20, 2 * second}, scale};
  RateLimiter downloads_by_address{{120, second}, scale};
  RateLimiter guests_by_address{{120, 10 * second}, scale};
  RateLimiter registrations_by_address{{60, minute}, scale};
  RateLimiter passwords_by_address{{100, 6 * second}, scale};
  RateLimiter passwords_by_name{{10, minute}, scale};
  /// Apart from the one before, so that a stranger's guesses cannot stop a change of password.
  RateLimiter passwords_by_account{{10, minute}, scale};
  RateLimiter reports_by_address{{60, minute}, scale};
  RateLimiter reports_by_account{{10, 10 * minute}, scale};
};

}  // namespace sixfold::server
