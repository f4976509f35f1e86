#pragma once

#include "server/accounts/caller.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

/// The one allowance for whatever takes long to read: games, leaderboards and exports.
class DownloadLimit {
 public:
  explicit DownloadLimit(int rate_scale) : by_address_({600, 500}, rate_scale) {}

  Result<void> count(const Caller& caller) {
    return by_address_.spend(caller.address, "downloads");
  }

 private:
  RateLimiter by_address_;
};

}  // namespace sixfold::server
