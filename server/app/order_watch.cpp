#include "server/app/order_watch.hpp"

#include "engine-core/base/text.hpp"
#include "server/app/backups.hpp"
#include "server/chat/chat.hpp"
#include "server/runtime/log.hpp"
#include "server/settings/site_settings.hpp"

namespace sixfold::server {
namespace {

constexpr Millis poll_interval = 500;
constexpr Millis longest_silence = 3000;

/// What stands now, and the accounts ordered since `after`: none, without it.
Orders orders_after(db::Connection& connection, std::optional<std::int64_t> after) {
  return connection.one<Orders>(R"(
    select
      (select coalesce(max(id), 0) from operator_orders),
      array(select subject from operator_orders where kind = 'end-sessions' and id > $1),
      array(select subject from operator_orders o join tables t on t.id = subject
            where kind = 'end-table' and t.status in ('waiting', 'playing')),
      (select text from announcement where ends_at > now()),
      (select count(*) from reports where closed_at is null),
      (select coalesce(max(version), 0) from migrations),
      array(select subject from operator_orders where kind = 'hide-lines' and id > $1),
      version, millis(backed_up_at)
    from site)",
                                after);
}

}  // namespace

OrderWatch::OrderWatch(Loop& loop, db::Pool& pool, const std::string& database, Subjects subjects)
    : loop_(loop), pool_(pool), subjects_(subjects) {
  db::Connection connection(database);
  latest_ = orders_after(connection, std::nullopt);
}

void OrderWatch::start() {
  if (latest_.announcement) subjects_.sockets.announce(latest_.announcement);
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
      co_await pool_.run(db::Queue::orders, std::bind_back(orders_after, latest_.last_id));
  database_up_ = orders.has_value();
  if (orders) {
    carry_out(*std::move(orders));
    // If this fails, the next poll finds the version still new.
    std::ignore = co_await subjects_.settings.catch_up(latest_.site_version);
  }
  resume(earlier);
  deadline_.cancel();
  poll_after(waiting_.empty() ? poll_interval : 0);
}

void OrderWatch::carry_out(Orders orders) {
  for (const std::string& account : orders.accounts) {
    log::info("the operator has ended an account's sessions", {{"account", account}});
    subjects_.sessions.close(account);
  }
  for (const std::string& subject : orders.hidden_lines) {
    const auto parts = split(subject, ' ');
    subjects_.chat.take_back(std::string(parts[0]),
                             parts.size() > 1 ? parse_int(parts[1]) : std::nullopt);
  }
  subjects_.backups.check(orders.backed_up_at);
  // Every node hears this order, again and again, until the table is over.
  for (const TableId& id : orders.tables) {
    if (subjects_.directory.owns(id) || subjects_.directory.stopped(id))
      subjects_.directory.send(id, {.body = command::End{}});
  }
  if (orders.announcement != latest_.announcement) subjects_.sockets.announce(orders.announcement);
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
