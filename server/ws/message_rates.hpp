#pragma once

#include "server/runtime/rate_limiter.hpp"
#include "server/ws/client_message.hpp"

namespace sixfold::server {

/// How fast sockets, accounts and addresses may send. docs/protocol.md lists the figures.
class MessageRates {
 public:
  explicit MessageRates(int scale);

  /// Counts any message.
  Result<void> take(const std::string& socket_id, const std::string& account_id,
                    const std::string& address);

  /// Counts a message that costs the server, or other people, more than a move does.
  Result<void> take(const MessageBody& message, const std::string& account_id,
                    const std::string& address);

  /// Counts a command to a table that would have to be loaded.
  Result<void> take_load(const std::string& account_id);

 private:
  RateLimiter by_socket_;
  RateLimiter by_account_;
  RateLimiter by_address_;
  RateLimiter chat_;
  RateLimiter reading_;
  RateLimiter tables_by_account_;
  RateLimiter tables_by_address_;
};

}  // namespace sixfold::server
