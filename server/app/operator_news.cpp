#include "server/app/operator_news.hpp"

#include "server/app/admin/expiry.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis question_interval = 500;
constexpr Millis longest_silence = 3000;

constexpr Millis expiry_interval = 3'600'000;

/// Before the first batch, and between batches while there is more, so that games come first.
constexpr Millis expiry_pause = 2000;

}  // namespace

OperatorNews::OperatorNews(Loop& loop, Metrics& metrics, const std::string& database,
                           ExpirySettings expiry, const Operations::Hooks& hooks)
    : metrics_(metrics),
      expiry_(expiry),
      hooks_(hooks),
      next_question_(loop),
      patience_(loop),
      next_expiry_(loop),
      reader_(loop, database) {
  last_ = sql::orders_after(reader_.database(), std::nullopt);
  metrics_.watch(Metrics::Gauge::open_reports, [this] { return last_.open_reports; });
}

void OperatorNews::start() {
  if (last_.announcement) hooks_.announce(last_.announcement);
  ask();
  next_expiry_.start(expiry_pause, [this] { expire(); });
}

void OperatorNews::refresh(Task done) {
  if (asking_ && !patience_.pending()) return done();
  waiting_next_.push_back(std::move(done));
  if (!asking_) ask();
}

void OperatorNews::ask() {
  asking_ = true;
  next_question_.cancel();
  waiting_ = std::exchange(waiting_next_, {});
  patience_.start(longest_silence, [this] {
    for (Task& each : std::exchange(waiting_next_, {})) waiting_.push_back(std::move(each));
    conclude(false);
  });
  reader_.ask<sql::Orders>(
      [after = last_.last_id](Database& database) { return sql::orders_after(database, after); },
      [this](const auto& orders) {
        if (orders) obey(*orders);
        conclude(orders.has_value());
        patience_.cancel();
        asking_ = false;
        next_question_.start(waiting_next_.empty() ? question_interval : 0, [this] { ask(); });
      });
}

void OperatorNews::obey(const sql::Orders& orders) {
  for (const std::string& account : orders.accounts) {
    log::info("the operator has ended an account's sessions", {{"account", account}});
    hooks_.end_sessions(account);
  }
  for (const std::string& table : orders.tables) hooks_.end_table(table);
  if (orders.announcement != last_.announcement) hooks_.announce(orders.announcement);
  if (orders.schema_version != last_.schema_version) {
    log::warning("the database's schema has changed under this server",
                 {{"version", std::to_string(orders.schema_version)}});
  }
  last_ = orders;
}

void OperatorNews::conclude(bool database_up) {
  database_up_ = database_up;
  for (Task& done : std::exchange(waiting_, {})) done();
}

void OperatorNews::expire() {
  reader_.ask<sql::Expired>(
      [days = expiry_](Database& database) {
        return sql::expire_some(database, days.guest_days, days.login_days);
      },
      [this](const auto& answer) {
        const sql::Expired expired = answer.value_or(sql::Expired{});
        next_expiry_.start(expired.more ? expiry_pause : expiry_interval, [this] { expire(); });
        metrics_.count(Metrics::Counter::expired, {"guests"}, expired.guests);
        metrics_.count(Metrics::Counter::expired, {"logins"}, expired.logins);
        metrics_.count(Metrics::Counter::expired, {"tables"}, expired.tables);
        if (expired.guests + expired.logins + expired.tables == 0) return;
        log::info("removed what had expired", {{"guests", std::to_string(expired.guests)},
                                               {"logins", std::to_string(expired.logins)},
                                               {"tables", std::to_string(expired.tables)}});
      });
}

}  // namespace sixfold::server
