#include "server/push/push.hpp"

#include <boost/json/serialize.hpp>

#include "engine-core/table/codec.hpp"
#include "server/accounts/identity.hpp"
#include "server/push/services.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {
namespace {

/// Notifications within this time share a query, as those of a tournament's round do.
constexpr Millis push_gathering_time = 100;
constexpr Millis longest_push = 10'000;
constexpr std::string_view push_scheme = "https://";

std::unexpected<Error> push_is_off() {
  return refuse(ErrorCode::not_found, "this site sends no notifications");
}

}  // namespace

Push::Push(Loop& loop, Metrics& metrics, db::Pool& pool, std::vector<std::string> services,
           int rate_scale)
    : loop_(loop),
      metrics_(metrics),
      pool_(pool),
      services_(std::move(services)),
      by_account_({30, 20'000}, rate_scale) {}

Awaitable<> Push::load_key() {
  if (!enabled()) co_return push_is_off();
  if (key_) co_return Result<void>();
  CO_TRY_ASSIGN(const auto pem, co_await pool_.run(db::Queue::accounts, [](db::Connection& db) {
    db.execute("insert into push_key values ($1) on conflict do nothing", push::SiteKey::new_pem());
    return db.one<std::string>("select pem from push_key");
  }));
  key_.emplace(pem);
  co_return Result<void>();
}

Awaitable<std::string> Push::public_key() {
  CO_TRY(co_await load_key());
  co_return key_->public_key();
}

Awaitable<> Push::subscribe(const Caller& caller, PushSubscription subscription, std::string site) {
  CO_TRY(caller.require(Scope::manage));
  if (!enabled()) co_return push_is_off();
  const std::string& endpoint = subscription.endpoint;
  const PushKeys& keys = subscription.keys;
  if (!push::service_of(endpoint, services_)) {
    co_return refuse(ErrorCode::not_allowed,
                     "this browser's push service is not one that this site sends to");
  }
  if (!push::encrypt("", keys.p256dh, keys.auth)) {
    co_return refuse(ErrorCode::malformed_message, "'keys' must be those of a push subscription");
  }
  const std::string login = token_digest(caller.session->token);
  co_return co_await pool_.run(db::Queue::ordered, [&](db::Connection& db) {
    db::Transaction transaction(db);
    db.execute("delete from push_subscriptions where token_digest = $1 or endpoint = $2", login,
               endpoint);
    db.execute(R"(
      insert into push_subscriptions
      select token_digest, account_id, $2, $3, $4, $5 from sessions where token_digest = $1)",
               login, endpoint, keys.p256dh, keys.auth, site);
    transaction.commit();
  });
}

Awaitable<> Push::unsubscribe(const Caller& caller) {
  CO_TRY(caller.require(Scope::manage));
  CO_TRY(co_await pool_.execute(db::Queue::ordered,
                                "delete from push_subscriptions where token_digest = $1",
                                token_digest(caller.session->token)));
  co_return Result<void>();
}

void Push::notify(std::string account_id, Notification notification) {
  if (unaddressed_.size() + waiting_.size() >= max_waiting) {
    return metrics_.count("overflows_total", {"push"});
  }
  unaddressed_.emplace(std::move(account_id), std::move(notification));
  if (gathering_.pending()) return;
  gathering_.start(push_gathering_time, [this] { spawn(loop_, address_notifications()); });
}

Awaitable<> Push::address_notifications() {
  const auto due = std::exchange(unaddressed_, {});
  const std::vector<std::string> accounts(std::from_range, std::views::keys(due));
  const char* query = R"(
    select account_id, endpoint, p256dh, auth, site from push_subscriptions
    where account_id = any($1) and not sanctioned(account_id, 'ban'))";
  using Row = std::tuple<std::string, PushSubscription, std::string>;
  CO_TRY_ASSIGN(const auto rows, co_await pool_.query<Row>(db::Queue::accounts, query, accounts));
  if (rows.empty()) co_return Result<void>();
  CO_TRY(co_await load_key());
  for (const auto& [account_id, subscription, site] : rows) {
    const auto [first, end] = due.equal_range(account_id);
    for (auto each = first; each != end; ++each) {
      // So that nobody can make a phone buzz without end.
      if (by_account_.take(subscription.endpoint, now()) > 0) continue;
      if (waiting_.size() < max_waiting) waiting_.emplace_back(subscription, site, each->second);
    }
  }
  send_more();
  co_return Result<void>();
}

void Push::send_more() {
  while (!waiting_.empty() && calls_.size() < most_at_once) {
    try {
      send(waiting_.front());
    } catch (const std::runtime_error& error) {
      metrics_.count("pushes_total", {"failed"});
      failures_.warning("could not send a notification", {{"cause", error.what()}});
    }
    waiting_.pop_front();
  }
}

void Push::send(const Message& message) {
  const auto& [endpoint, keys] = message.to;
  // The operator may have withdrawn a service since it was subscribed to.
  const auto service = push::service_of(endpoint, services_);
  if (!service) return;
  if (!http_) {
    http_.emplace(loop_, outgoing::HttpOptions{.site = {std::string(push_scheme), true},
                                               .agent = "Sixfold",
                                               .silence = longest_push});
  }
  const std::string text = boost::json::serialize(to_json(message.notification));
  std::string sealed = push::encrypt(text, keys.p256dh, keys.auth).value();
  const outgoing::Request request{
      .path = endpoint.substr(push_scheme.size()),
      .form = std::move(sealed),
      .headers = {"Authorization: " + key_->authorization(*service, message.site, now()),
                  "Content-Type: application/octet-stream", "Content-Encoding: aes128gcm",
                  "Urgency: high", std::format("TTL: {}", message.notification.lifetime / 1000)}};
  auto place = std::make_shared<decltype(calls_)::iterator>();
  auto call = http_->send(request, [this, place, endpoint, service](const auto& response) {
    const bool gone = response.status == 404 || response.status == 410;
    metrics_.count("pushes_total", {response.ok() ? "sent" : gone ? "gone" : "failed"});
    if (gone) spawn(loop_, forget(endpoint));
    if (!response.ok() && !gone) {
      failures_.warning("could not send a notification",
                        {{"service", *service},
                         {"status", std::to_string(response.status)},
                         {"cause", response.failure}});
    }
    calls_.erase(*place);
    send_more();
  });
  *place = calls_.insert(calls_.end(), std::move(call));
}

Awaitable<> Push::forget(std::string endpoint) {
  CO_TRY(co_await pool_.execute(db::Queue::ordered,
                                "delete from push_subscriptions where endpoint = $1", endpoint));
  co_return Result<void>();
}

}  // namespace sixfold::server
