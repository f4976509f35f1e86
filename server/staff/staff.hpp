#pragma once

#include "server/db/pool.hpp"
#include "server/staff/listings.hpp"
#include "server/staff/members.hpp"

namespace sixfold::server {

class PasswordHasher;
class PresenceList;

struct OnlineAccounts {
  int members = 0;
  int guests = 0;
  std::vector<staff::MemberRow> accounts;  ///< Of a crowd, only some.
};
BOOST_DESCRIBE_STRUCT(OnlineAccounts, (), (members, guests, accounts))

/// Runs the functions of this folder for a caller who is logged in. No API token has a role.
class Staff {
 public:
  /// `carry_out` answers when this node has carried out the orders that are in the database.
  Staff(db::Pool& pool, PasswordHasher& hasher, PresenceList& presence,
        std::function<asio::awaitable<void>()> carry_out)
      : pool_(pool), hasher_(hasher), presence_(presence), carry_out_(std::move(carry_out)) {}

  /// Calls `function(connection, actor, arguments...)`.
  template <class T, class... Parameters>
  Awaitable<T> read(const Caller& caller,
                    Result<T> (*function)(db::Connection&, const staff::Actor&, Parameters...),
                    std::remove_cvref_t<Parameters>... arguments) {
    CO_TRY(caller.require_member(Scope::manage));
    const staff::Actor actor{caller.account().id, caller.session->role};
    co_return co_await pool_.run(
        db::Queue::accounts, [&](db::Connection& db) { return function(db, actor, arguments...); });
  }

  /// As `read`, and answers once the act has taken effect here.
  template <class Function, class... Arguments>
  auto act(const Caller& caller, Function function, Arguments... arguments)
      -> decltype(read(caller, function, arguments...)) {
    auto result = co_await read(caller, function, std::move(arguments)...);
    if (result) co_await carry_out_();
    co_return result;
  }

  Awaitable<std::vector<staff::NewLogin>> add_members(const Caller& caller,
                                                      std::vector<std::string> names,
                                                      std::optional<std::string> key);
  Awaitable<OnlineAccounts> online(const Caller& caller);

 private:
  db::Pool& pool_;
  PasswordHasher& hasher_;
  PresenceList& presence_;
  std::function<asio::awaitable<void>()> carry_out_;
};

}  // namespace sixfold::server
