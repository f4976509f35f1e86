#include "server/accounts/account_changes.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/eventlog/stored_log.hpp"
#include "server/hosting/directory.hpp"
#include "server/hosting/relay/relay.hpp"

namespace sixfold::server {
namespace {

/// In order with the settling of games.
constexpr db::Queue changes_queue = db::Queue::results;

constexpr int changes_at_once = 100;
constexpr int tables_at_once = 100;
constexpr int lines_at_once = 1000;
constexpr Millis change_sweep_interval = 2000;
constexpr std::chrono::seconds longest_wait_for_change(10);

struct AccountReplaced {
  static constexpr std::string_view topic = "account.changed";

  std::string was;
  Account account;
};
BOOST_DESCRIBE_STRUCT(AccountReplaced, (), (was, account))

/// Selects the Changes of the rows that a statement gives.
std::string select_changes(const std::string& rows) {
  return "with changes as (" + rows + ") select account_id," + sql::account_columns +
         ", changed_at from changes left join accounts a on a.id = heir_id";
}

/// The tables of $1 that its heir $2 is to have. A merge leaves out games that both took part in,
/// and tables with no result that have not had its event.
constexpr const char* tables_due = R"(
  select distinct t.id from participants p join tables t on t.id = p.table_id
    left join results r on r.table_id = t.id
  where p.account_id = $1 and ($2::text is null or status = 'closed'
    or (settled and 2 > (
      select count(*) from result_seats where result_id = r.id and account_id in ($1, $2)))
    or exists (select from participants where table_id = t.id and was_id = $1)))";

/// Gives the heir $2 the tables $3 and some lines of chat of $1, and says whether there were any
/// lines. With no heir the tables name nobody, and the lines go.
constexpr const char* hand_over_rows = R"(
  with named as (
    update participants set account_id = $2 where table_id = any($3) and account_id = $1
  ), seated as (
    update result_seats set account_id = $2
    where result_id = any(array(select id from results where table_id = any($3)))
      and account_id = $1
  ), lines as (
    select id from chat_lines where author_id = $1 limit $4
  ), removed as (
    delete from chat_lines where $2 is null and id = any(array(select id from lines))
  ), given as (
    update chat_lines set author_id = $2, key = 'line ' || id
    where $2 is not null and id = any(array(select id from lines))
  )
  select exists (select from lines))";

/// Whether there may be more lines.
bool hand_over_some(db::Connection& db, const std::string& id,
                    const std::optional<std::string>& heir_id, std::span<const TableId> tables) {
  sql::forget_commands(db, tables, id);
  return db.one<bool>(hand_over_rows, id, heir_id, tables, lines_at_once);
}

Awaitable<> expire_after(Awaitable<> work, std::shared_ptr<asio::steady_timer> timer) {
  const auto result = co_await std::move(work);
  timer->expires_at({});
  co_return result;
}

}  // namespace

/// A change that some tables may not know of yet.
struct AccountChanges::Change {
  std::string account_id;
  /// Itself, if it has registered or become a bot; the member, if it was a guest who has logged in;
  /// nobody, if it is deleted.
  std::optional<Account> heir;
  std::string version;  ///< Tells it from a later change of the same account.

  [[nodiscard]] bool merged() const { return heir && heir->id != account_id; }
  [[nodiscard]] Account shown() const { return heir.value_or(deleted_account()); }
};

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
  const std::string query = select_changes("select * from account_changes where account_id = $1");
  CO_TRY_ASSIGN(const auto change, co_await pool_.find<Change>(changes_queue, query, account_id));
  if (!change) co_return Result<void>();
  CO_TRY(co_await carry_out(*change));
  if (!change->heir) CO_TRY(co_await finish(*change));
  co_return Result<void>();
}

Awaitable<> AccountChanges::keep_sweeping() {
  for (;;) {
    co_await sleep_for(change_sweep_interval);
    // An outage ends a sweep, and what it had claimed comes due again.
    std::ignore = co_await sweep();
  }
}

Awaitable<> AccountChanges::sweep() {
  // A change is due again after as long as it has waited so far.
  const std::string claim = select_changes(R"(
    update account_changes set due_at = now() + least(now() - changed_at, interval '1 hour')
    where account_id = any(array(
      select account_id from account_changes where due_at <= now()
      order by due_at limit $1 for update skip locked))
    returning *)");
  CO_TRY_ASSIGN(const auto changes,
                co_await pool_.query<Change>(changes_queue, claim, changes_at_once));
  for (const Change& change : changes) {
    CO_TRY_ASSIGN(const bool complete, co_await carry_out(change));
    if (complete) CO_TRY(co_await finish(change));
  }
  co_return Result<void>();
}

Awaitable<bool> AccountChanges::carry_out(const Change& change) {
  const char* query = R"(
    select id from tables where status in ('waiting', 'playing')
      and id in (select table_id from participants where account_id = $1))";
  CO_TRY_ASSIGN(const auto tables,
                co_await pool_.query<TableId>(changes_queue, query, change.account_id));
  bool complete = true;
  for (const TableId& id : tables) {
    const auto told = co_await tell_table(id, change);
    complete &= told.has_value();
  }
  if (!change.heir || change.merged()) {
    CO_TRY_ASSIGN(const bool all, co_await hand_over(change));
    complete &= all;
  }
  const AccountReplaced news{change.account_id, change.shown()};
  relay_.broadcast(news);
  hooks_.announce(news.was, news.account);
  // A table that did not answer finds a deleted account gone when it is next loaded.
  co_return complete || !change.heir;
}

Awaitable<bool> AccountChanges::hand_over(const Change& change) {
  CO_TRY(co_await hooks_.settle());
  const char* query = R"(
    select from participants join tables on id = table_id
    where account_id = $1 and status = 'finished' and not settled)";
  CO_TRY_ASSIGN(const auto unsettled,
                co_await pool_.execute(changes_queue, query, change.account_id));
  const auto heir_id = change.heir.transform([](const Account& heir) { return heir.id; });
  CO_TRY_ASSIGN(const auto tables, co_await pool_.query<TableId>(changes_queue, tables_due,
                                                                 change.account_id, heir_id));
  std::span<const TableId> left = tables;
  for (bool lines = true; lines || !left.empty();) {
    const auto some = left.first(std::min<std::size_t>(left.size(), tables_at_once));
    left = left.subspan(some.size());
    const auto job = std::bind_back(hand_over_some, change.account_id, heir_id, some);
    CO_TRY_ASSIGN(lines, co_await pool_.run(changes_queue, job));
  }
  co_return unsettled == 0;
}

Awaitable<Seq> AccountChanges::tell_table(const TableId& id, const Change& change) {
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

Awaitable<std::size_t> AccountChanges::finish(const Change& change) {
  const std::string& id = change.account_id;
  if (!change.heir) return pool_.execute(changes_queue, "delete from accounts where id = $1", id);
  const char* statement =
      "delete from account_changes where account_id = $1 and heir_id = $2 and changed_at = $3";
  return pool_.execute(changes_queue, statement, id, change.heir->id, change.version);
}

}  // namespace sixfold::server
