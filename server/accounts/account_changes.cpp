#include "server/accounts/account_changes.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/hosting/directory.hpp"
#include "server/hosting/relay/relay.hpp"

namespace sixfold::server {
namespace {

constexpr Millis change_sweep_interval = 2000;
constexpr std::chrono::seconds longest_wait_for_change(10);

struct AccountReplaced {
  static constexpr std::string_view topic = "account.changed";

  std::string was;
  Account account;
};
BOOST_DESCRIBE_STRUCT(AccountReplaced, (), (was, account))

/// In order with the settling of games.
auto run_sql(db::Pool& pool, auto function, const auto&... arguments) {
  return pool.run(db::Queue::results, [function, arguments...](db::Connection& db) {
    return function(db, arguments...);
  });
}

Awaitable<> expire_after(Awaitable<> work, std::shared_ptr<asio::steady_timer> timer) {
  const auto result = co_await std::move(work);
  timer->expires_at({});
  co_return result;
}

}  // namespace

AccountChanges::AccountChanges(Loop& loop, db::Pool& pool, Relay& relay, Directory& directory,
                               Hooks hooks)
    : loop_(loop), pool_(pool), relay_(relay), directory_(directory), hooks_(std::move(hooks)) {
  relay.on<AccountReplaced>([this](NodeId /*from*/, const AccountReplaced& news) {
    hooks_.announce(news.was, news.account);
  });
  spawn(loop, keep_sweeping());
}

Awaitable<> AccountChanges::apply(std::string account_id) {
  const auto wait = std::make_shared<asio::steady_timer>(loop_.context(), longest_wait_for_change);
  spawn(loop_, expire_after(apply_first(std::move(account_id)), wait));
  co_await wait->async_wait(asio::as_tuple(asio::use_awaitable));
  co_return Result<void>();
}

Awaitable<> AccountChanges::apply_first(std::string account_id) {
  CO_TRY_ASSIGN(const auto change, co_await run_sql(pool_, sql::change_of, account_id));
  if (!change) co_return Result<void>();
  CO_TRY(co_await carry_out(*change));
  if (change->heir) co_return Result<void>();
  co_return co_await run_sql(pool_, sql::end_change, *change);
}

Awaitable<> AccountChanges::keep_sweeping() {
  for (;;) {
    co_await sleep_for(change_sweep_interval);
    // An outage ends a sweep, and what it had claimed comes due again.
    std::ignore = co_await sweep();
  }
}

Awaitable<> AccountChanges::sweep() {
  CO_TRY_ASSIGN(const auto changes, co_await run_sql(pool_, sql::claim_changes));
  for (const sql::AccountChange& change : changes) {
    CO_TRY_ASSIGN(const bool complete, co_await carry_out(change));
    if (!complete) continue;
    CO_TRY(co_await run_sql(pool_, sql::end_change, change));
  }
  co_return Result<void>();
}

Awaitable<bool> AccountChanges::carry_out(const sql::AccountChange& change) {
  bool complete = true;
  CO_TRY_ASSIGN(const auto tables, co_await run_sql(pool_, sql::tables_naming, change.account_id));
  for (const sql::NamingTable& table : tables) {
    if (!table.live) continue;
    const auto told = co_await tell_table(table.id, change);
    complete &= told.has_value();
  }

  if (!change.heir || change.merged()) {
    CO_TRY(co_await hooks_.settle());
    CO_TRY_ASSIGN(const bool unsettled,
                  co_await run_sql(pool_, sql::has_unsettled_game, change.account_id));
    complete &= !unsettled;
    for (bool more = true; more;) {
      CO_TRY_ASSIGN(more, co_await run_sql(pool_, sql::hand_over_some, change));
    }
  }
  const AccountReplaced news{change.account_id, change.shown()};
  relay_.broadcast(news);
  hooks_.announce(news.was, news.account);
  // A table that did not answer finds a deleted account gone when it is next loaded.
  co_return complete || !change.heir;
}

Awaitable<Seq> AccountChanges::tell_table(const TableId& id, const sql::AccountChange& change) {
  const auto execute = [&](CommandBody body) {
    return directory_.execute(id, {.author = {.id = change.account_id}, .body = std::move(body)});
  };
  // This is refused where the account has no invitation.
  if (!change.heir) std::ignore = co_await execute(command::Decline());
  if (change.merged()) {
    // A guest may have sat down where the member could not.
    command::Separate separate;
    CO_TRY_ASSIGN(separate.others, co_await hooks_.blocks_of(change.heir->id));
    if (!separate.others.empty()) CO_TRY(co_await execute(separate));
  }
  const command::ChangeAccount rename{change.shown()};
  co_return co_await execute(rename);
}

}  // namespace sixfold::server
