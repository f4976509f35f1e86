#pragma once

#include <deque>
#include <list>

#include "server/accounts/caller.hpp"
#include "server/db/pool.hpp"
#include "server/outgoing/http.hpp"
#include "server/push/web_push.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

struct PushKeys {
  std::string p256dh;
  std::string auth;
};
BOOST_DESCRIBE_STRUCT(PushKeys, (), (p256dh, auth))

struct PushSubscription {
  std::string endpoint;
  PushKeys keys;
};
BOOST_DESCRIBE_STRUCT(PushSubscription, (), (endpoint, keys))

/// What a browser shows. A later one with the same path takes its place.
struct Notification {
  std::string title;
  std::string body;
  std::string path;
  Millis lifetime = 0;  ///< After this long it is not worth delivering.
};
BOOST_DESCRIBE_STRUCT(Notification, (), (title, body, path))

/// Web Push: a login's subscription, and sending to it. A message is sent once, and may be lost.
class Push {
 public:
  static constexpr std::size_t max_waiting = 8192;
  static constexpr std::size_t most_at_once = 16;

  /// With no `services`, it is off.
  Push(Loop& loop, Metrics& metrics, db::Pool& pool, std::vector<std::string> services,
       int rate_scale);

  [[nodiscard]] bool enabled() const { return !services_.empty(); }

  /// What a browser subscribes with.
  Awaitable<std::string> public_key();

  /// It takes the place of the login's last. `site` is the address at which the caller came.
  Awaitable<> subscribe(const Caller& caller, PushSubscription subscription, std::string site);
  Awaitable<> unsubscribe(const Caller& caller);

  /// To each of the account's subscriptions, if it has any.
  void notify(std::string account_id, Notification notification);

 private:
  struct Message {
    PushSubscription to;
    std::string site;
    Notification notification;
  };

  Awaitable<> load_key();
  Awaitable<> address_notifications();
  void send_more();
  void send(const Message& message);
  Awaitable<> forget(std::string endpoint);

  Loop& loop_;
  Metrics& metrics_;
  db::Pool& pool_;
  std::vector<std::string> services_;
  RateLimiter by_account_;
  std::optional<push::SiteKey> key_;
  std::multimap<std::string, Notification> unaddressed_;  ///< By account.
  Timer gathering_{loop_};
  std::deque<Message> waiting_;
  std::optional<outgoing::Http> http_;
  std::list<outgoing::Http::Call> calls_;
  log::Throttle failures_;
};

}  // namespace sixfold::server
