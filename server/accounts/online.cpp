#include "server/accounts/online.hpp"

#include "server/accounts/identity.hpp"

namespace sixfold::server {
namespace {

/// For the server $1, the accounts $2 are online for $4 ms, and the accounts $3 are not. A crash
/// loses nothing that the next renewal would not write, so this waits for no disk.
constexpr const char* store_online = R"(
  with gone as (
    delete from online_accounts where server = $1 and account_id = any($3)
  ), here as (
    insert into online_accounts (account_id, server, lapses_at)
    select id, $1, now() + $4::integer * interval '1 millisecond' from accounts where id = any($2)
    on conflict (account_id, server) do update set lapses_at = excluded.lapses_at
  )
  select set_config('synchronous_commit', 'off', true))";

Awaitable<> remove_lapsed(db::Pool& pool) {
  const char* statement = "delete from online_accounts where lapses_at < now() - interval '1 hour'";
  CO_TRY(co_await pool.execute(db::Queue::ordered, statement));
  co_return Result<void>();
}

}  // namespace

Online::Online(Loop& loop, db::Pool& pool)
    : loop_(loop), pool_(pool), renewal_(loop), server_(new_id()) {}

void Online::hold(const std::string& account_id, const Subscriber& subscriber) {
  const bool arrives = !accounts_.contains(account_id);
  const auto on_end = [this, account_id] {
    if (!accounts_.contains(account_id)) note(account_id);
  };
  subscriber.hold("online", account_id, accounts_.add(account_id, {}, on_end));
  if (arrives) note(account_id);
}

void Online::note(const std::string& account_id) {
  changed_.insert(account_id);
  store_soon();
  if (!renewal_.pending()) renew_later();
}

void Online::renew_later() {
  renewal_.start(renewal_interval, [this] {
    spawn(loop_, remove_lapsed(pool_));
    to_renew_ = accounts_.keys();
    if (to_renew_.empty()) return;
    store_soon();
    renew_later();
  });
}

void Online::store_soon() {
  if (!std::exchange(storing_, true)) spawn(loop_, store());
}

Awaitable<> Online::store() {
  while (!changed_.empty() || !to_renew_.empty()) {
    std::set<std::string> due = std::exchange(changed_, {});
    for (std::size_t i = 0; i < renewed_at_once && !to_renew_.empty(); ++i) {
      due.insert(std::move(to_renew_.back()));
      to_renew_.pop_back();
    }
    std::vector<std::string> here, gone;
    for (const std::string& id : due) (accounts_.contains(id) ? here : gone).push_back(id);
    // If this fails, the next renewal writes those who are here, and the others lapse.
    std::ignore =
        co_await pool_.execute(db::Queue::ordered, store_online, server_, here, gone, online_for);
  }
  storing_ = false;
  co_return Result<void>();
}

}  // namespace sixfold::server
