#pragma once

#include <set>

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

  /// Chat and challenges wait behind each statement, so a renewal is made in parts of this size.
  static constexpr std::size_t renewed_at_once = 200;

  void note(const std::string& account_id);
  void renew_later();
  void store_soon();
  Awaitable<> store();

  Loop& loop_;
  db::Pool& pool_;
  Timer renewal_;
  std::string server_;
  Subscribers<std::monostate> accounts_;
  std::set<std::string> changed_;      ///< Those who have come or gone since the last write began.
  std::vector<std::string> to_renew_;  ///< What is left of a renewal.
  bool storing_ = false;
};

}  // namespace sixfold::server
