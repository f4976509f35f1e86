#include "server/staff/staff.hpp"

#include "server/accounts/identity.hpp"
#include "server/accounts/password_hasher.hpp"
#include "server/people/presence.hpp"

namespace sixfold::server {

Awaitable<std::vector<staff::NewLogin>> Staff::add_members(const Caller& caller,
                                                           std::vector<std::string> names,
                                                           std::optional<std::string> key) {
  CO_TRY(caller.require_role(Role::admin));
  const std::string seed = caller.session.value().token + key.value_or(new_id());
  CO_TRY_ASSIGN(auto logins, co_await read(caller, staff::plan_logins, names, seed));
  for (staff::NewLogin& login : logins) {
    CO_TRY_ASSIGN(login.hash, co_await hasher_.hash(caller.address, login.password));
  }
  CO_TRY(co_await read(caller, staff::add_members, logins));
  co_return logins;
}

Awaitable<OnlineAccounts> Staff::online(const Caller& caller) {
  CO_TRY(caller.require_role(Role::moderator));
  Present present = co_await presence_.some();
  present.members.append_range(present.guests);
  CO_TRY_ASSIGN(auto accounts, co_await read(caller, staff::list_accounts, present.members));
  co_return OnlineAccounts{present.member_count, present.guest_count, std::move(accounts)};
}

}  // namespace sixfold::server
