#include "server/accounts/online.hpp"

#include "server/accounts/identity.hpp"

namespace sixfold::server {

Online::Online(Loop& loop, db::Pool& pool)
    : loop_(loop), pool_(pool), renewal_(loop), server_(new_id()) {}

void Online::hold(const std::string& account_id, const Subscriber& subscriber) {
  const bool arrives = !accounts_.contains(account_id);
  const auto on_end = [this, account_id] {
    if (!accounts_.contains(account_id)) store_soon();
  };
  subscriber.hold("online", account_id, accounts_.add(account_id, {}, on_end));
  if (arrives) store_soon();
}

void Online::store_soon() {
  changed_ = true;
  if (!std::exchange(storing_, true)) spawn(loop_, store());
}

Awaitable<> Online::store() {
  while (std::exchange(changed_, false)) {
    const char* statement = R"(
      with gone as (
        delete from online_accounts
        where case when server = $1 then account_id <> all($2)
                   else lapses_at < now() - interval '1 hour' end
      )
      insert into online_accounts (account_id, server, lapses_at)
      select id, $1, now() + $3::integer * interval '1 millisecond' from accounts where id = any($2)
      on conflict (account_id, server) do update set lapses_at = excluded.lapses_at)";
    // The next renewal makes up for a write that fails.
    std::ignore = co_await pool_.execute(db::Queue::ordered, statement, server_, accounts_.keys(),
                                         online_for);
  }
  storing_ = false;
  if (!accounts_.keys().empty()) renewal_.start(renewal_interval, [this] { store_soon(); });
  co_return Result<void>();
}

}  // namespace sixfold::server
