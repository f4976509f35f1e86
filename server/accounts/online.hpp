#pragma once

#include "server/db/pool.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

/// Keeps the database told of who has a stream open at this server, for every node to read.
class Online {
 public:
  Online(Loop& loop, db::Pool& pool);

  /// The account is online for as long as the subscriber listens.
  void hold(const std::string& account_id, const Subscriber& subscriber);

 private:
  static constexpr Millis renewal_interval = 10'000;

  /// How long a server that has died still seems to have its accounts online.
  static constexpr Millis online_for = 3 * renewal_interval;

  void store_soon();
  Awaitable<> store();

  Loop& loop_;
  db::Pool& pool_;
  Timer renewal_;
  std::string server_;
  Subscribers<std::monostate> accounts_;
  bool storing_ = false;
  bool changed_ = false;  ///< Since the last write began.
};

}  // namespace sixfold::server
