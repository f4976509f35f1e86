#include "server/runtime/rate_limiter.hpp"

#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;

TEST_CASE("a scale multiplies the burst and the pace, even past one request a millisecond") {
  RateLimiter limiter({.burst = 10, .interval = 2}, 4);
  const Time start = now();
  const auto allowed_at = [&](Time time) {
    int allowed = 0;
    while (allowed < 1000 && limiter.take("key", time) == 0) ++allowed;
    return allowed;
  };
  CHECK(allowed_at(start) == 40);
  CHECK(limiter.take("key", start) == 1);
  CHECK(allowed_at(start + 10) == 20);
}
