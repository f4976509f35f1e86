#pragma once

#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

/// How often HTTP clients may do what. An address may be a school: its bursts let 300 people arrive
/// at once and try a few times each, and are back by the next lesson.
struct Rates {
  static constexpr Millis second = 1000;
  static constexpr Millis minute = 60 * second;

  int scale = 1;
  RateLimiter loads_by_account{{100, 200}, scale};
  RateLimiter bot_chat_by_game{{20, second}, scale};
  RateLimiter analyses_by_address{{20, 2 * second}, scale};
  RateLimiter downloads_by_address{{600, 500}, scale};
  RateLimiter exports_by_account{{3, minute}, scale};
  RateLimiter guests_by_address{{900, 4 * second}, scale};
  RateLimiter registrations_by_address{{900, 4 * second}, scale};
  RateLimiter passwords_by_address{{900, 4 * second}, scale};
  // Attempts to log in to one name. Each allowance is a multiple of the one before it, so that no
  // one browser can use up its address's, and no one address the name's.
  RateLimiter logins_by_browser{{10, minute}, scale};
  RateLimiter logins_by_address{{30, 30 * second}, scale};
  RateLimiter logins_by_name{{90, 12 * second}, scale};
  /// For the browsers that have been logged in to the name, apart from those.
  RateLimiter trusted_logins{{10, minute}, scale};
  /// Apart too, so that a stranger's guesses cannot stop a change of password.
  RateLimiter passwords_by_account{{10, minute}, scale};
  RateLimiter reports_by_address{{60, minute}, scale};
  RateLimiter reports_by_account{{10, 10 * minute}, scale};
};

}  // namespace sixfold::server
