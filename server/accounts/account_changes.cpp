#include "server/accounts/account_changes.hpp"

#include <algorithm>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/json/value.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;
using enum sql::AccountChange::Kind;

constexpr Millis sweep_interval = 2000;
constexpr Millis longest_wait = 10'000;
constexpr std::size_t tables_at_once = 25;

}  // namespace

AccountChanges::AccountChanges(Loop& loop, Relay& relay, const Services& services, Ledger& ledger,
                               People& people)
    : loop_(loop),
      relay_(relay),
      services_(services),
      ledger_(ledger),
      people_(people),
      next_sweep_(loop) {
  relay.on("account.changed", [this](NodeId /*from*/, const json::value& message) {
    tell_sockets(text_at(message, "was"), read_account(message.at("account")));
  });
  sweep_soon();
}

asio::awaitable<void> AccountChanges::apply(const std::string& account_id) {
  return asked<void>(std::bind_front(&AccountChanges::start_job, this, account_id));
}

void AccountChanges::start_job(const std::string& account_id, Completion<void> done) {
  const auto job = jobs_.insert(jobs_.end(), {account_id, Timer(loop_), std::move(done)});
  const auto answer = [job] {
    if (job->done) std::exchange(job->done, nullptr)({});
  };
  job->patience.start(longest_wait, answer);
  asio::co_spawn(loop_.context(), work_on(account_id), [this, job, answer](auto, auto) {
    answer();
    jobs_.erase(job);
  });
}

asio::awaitable<std::monostate> AccountChanges::work_on(std::string account_id) {
  const auto change = co_await ask(ledger_.reader(), sql::change_of, account_id);
  if (!change) co_return std::monostate();
  co_await carry_out(*change);
  if (change->kind == deleted) co_await ask(ledger_.reader(), sql::end_change, *change);
  co_return std::monostate();
}

asio::awaitable<bool> AccountChanges::carry_out(sql::AccountChange change) {
  bool complete = true;
  const auto tables = co_await ask(ledger_.reader(), sql::tables_naming, change.account_id);
  for (const auto& [id, live] : tables) {
    if (live) complete &= co_await tell_table(id, change);
  }
  if (change.kind != renamed) complete &= co_await rewrite(change, tables);
  relay_.broadcast("account.changed",
                   json::object{{"was", change.account_id}, {"account", to_json(change.heir)}});
  tell_sockets(change.account_id, change.heir);
  // A table that did not answer finds the account gone when it is next loaded.
  co_return complete || change.kind == deleted;
}

asio::awaitable<bool> AccountChanges::rewrite(sql::AccountChange change,
                                              std::vector<sql::NamingTable> tables) {
  co_await asked<void>(std::bind_front(&Ledger::catch_up, &ledger_));
  Reader& reader = ledger_.reader();
  bool complete = true;
  std::vector<TableId> batch;
  for (const sql::NamingTable& table : tables) {
    batch.push_back(table.id);
    if (batch.size() < tables_at_once && &table != &tables.back()) continue;
    complete &= co_await ask(reader, sql::rewrite_tables, change, batch);
    batch.clear();
  }
  for (bool more = true; more;) more = co_await ask(reader, sql::rewrite_some_chat, change);
  co_return complete;
}

asio::awaitable<bool> AccountChanges::tell_table(TableId id, sql::AccountChange change) {
  const auto execute = [&](const CommandBody& body) {
    return asked<bool>([&, body](Completion<bool> done) {
      services_.directory.execute(
          id, {.author = {.id = change.account_id}, .body = body},
          [this, done = std::move(done)](const Result<Seq>& result) mutable {
            loop_.post(
                [told = result.has_value(), done = std::move(done)]() mutable { done(told); });
          });
    });
  };
  if (change.kind == deleted) co_await execute(command::Decline{});
  if (change.kind == merged) {
    // A guest may have sat down where the member could not.
    const command::Separate separate{co_await asked<std::set<std::string>>(
        std::bind_front(&People::blocks_of, &people_, change.heir.id))};
    if (!separate.others.empty() && !co_await execute(separate)) co_return false;
  }
  const command::ChangeAccount command{change.heir};
  co_return co_await execute(command);
}

void AccountChanges::tell_sockets(const std::string& was, const Account& account) {
  services_.audience.change_account(was, account);
  services_.chat.change_account(was, account);
}

asio::awaitable<std::monostate> AccountChanges::sweep() {
  const auto changes = co_await ask(ledger_.reader(), sql::claim_changes);
  for (const sql::AccountChange& change : changes) {
    if (std::ranges::contains(jobs_, change.account_id, &Job::account_id)) continue;
    if (co_await carry_out(change)) co_await ask(ledger_.reader(), sql::end_change, change);
  }
  co_return std::monostate();
}

// An outage ends a sweep, and what it had claimed comes due again.
void AccountChanges::sweep_soon() {
  next_sweep_.start(sweep_interval, [this] {
    asio::co_spawn(loop_.context(), sweep(), [this](auto, auto) { sweep_soon(); });
  });
}

}  // namespace sixfold::server
