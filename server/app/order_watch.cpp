#include "server/app/order_watch.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis poll_interval = 500;
constexpr Millis longest_silence = 3000;

}  // namespace

OrderWatch::OrderWatch(Loop& loop, db::Pool& pool, const std::string& database, Actions actions)
    : loop_(loop), pool_(pool), actions_(std::move(actions)) {
  db::Connection connection(database);
  latest_ = admin::orders_after(connection, std::nullopt);
}

void OrderWatch::start() {
  if (latest_.announcement) actions_.announce(latest_.announcement);
  poll_after(0);
}

asio::awaitable<void> OrderWatch::refresh() {
  if (next_poll_.pending()) {
    if (waiting_.empty()) poll_after(0);
  } else if (!deadline_.pending()) {
    co_return;
  }
  std::ignore = co_await suspend<void>([this](auto done) { waiting_.push_back(std::move(done)); });
}

void OrderWatch::poll_after(Millis pause) {
  next_poll_.start(pause, [this] { spawn_essential(loop_, poll()); });
}

asio::awaitable<void> OrderWatch::poll() {
  // Whoever comes during this poll waits for the next.
  const std::size_t earlier = waiting_.size();
  deadline_.start(longest_silence, [this] {
    database_up_ = false;
    resume(waiting_.size());
  });
  auto orders =
      co_await pool_.run(db::Queue::orders, std::bind_back(admin::orders_after, latest_.last_id));
  database_up_ = orders.has_value();
  if (orders) carry_out(*std::move(orders));
  resume(earlier);
  deadline_.cancel();
  poll_after(waiting_.empty() ? poll_interval : 0);
}

void OrderWatch::carry_out(admin::Orders orders) {
  for (const std::string& account : orders.accounts) {
    log::info("the operator has ended an account's sessions", {{"account", account}});
    actions_.end_sessions(account);
  }
  for (const std::string& table : orders.tables) actions_.end_table(table);
  if (orders.announcement != latest_.announcement) actions_.announce(orders.announcement);
  if (orders.schema_version != latest_.schema_version) {
    log::warning("the database's schema has changed under this server",
                 {{"version", std::to_string(orders.schema_version)}});
  }
  latest_ = std::move(orders);
}

void OrderWatch::resume(std::size_t count) {
  for (; count > 0 && !waiting_.empty(); --count) {
    Completion<void> done = std::move(waiting_.front());
    waiting_.pop_front();
    done({});
  }
}

}  // namespace sixfold::server
