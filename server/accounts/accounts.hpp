#pragma once

#include "server/accounts/passwords.hpp"
#include "server/accounts/sessions.hpp"

namespace sixfold::server {

class AccountChanges;

struct Credentials {
  std::string name;
  std::string password;
  std::optional<bool> carry_over;   ///< Whether what the guest has done is this person's.
  std::optional<std::string> code;  ///< An invitation's, to register with.
};
BOOST_DESCRIBE_STRUCT(Credentials, (), (name, password, carry_over, code))

struct LinkToken {
  std::string token;
};
BOOST_DESCRIBE_STRUCT(LinkToken, (), (token))

struct PasswordReset {
  std::string token;  ///< Of a link from an admin.
  std::string new_password;
};
BOOST_DESCRIBE_STRUCT(PasswordReset, (), (token, new_password))

struct PasswordChange {
  std::string password;
  std::string new_password;
  std::optional<bool> keep_tokens;
};
BOOST_DESCRIBE_STRUCT(PasswordChange, (), (password, new_password, keep_tokens))

struct Deletion {
  std::optional<std::string> password;  ///< A guest has none.
};
BOOST_DESCRIBE_STRUCT(Deletion, (), (password))

/// What a browser is to keep.
struct Login {
  Session session;
  std::optional<std::string> trust_mark;  ///< Of a member.
};

/// The life of an account: as a guest, a member and perhaps a bot, until it is deleted.
class Accounts {
 public:
  static constexpr int max_logins = 50;

  /// What it needs of the features that build on it.
  struct Hooks {
    /// Refuses one who may not register, with this code or none.
    std::function<Result<void>(const std::optional<std::string>&)> admit_newcomer;
    /// Refuses an account that hosts or sits at a live table.
    std::function<Result<void>(const Account&)> require_no_table;
    std::function<void(const std::string& account_id)> cancel_seek;
    /// Answers when every finished game has its result and has changed the ratings.
    std::function<Awaitable<>()> settle_games;
  };

  Accounts(db::Pool& pool, PasswordHasher& hasher, Sessions& sessions, AccountChanges& changes,
           Hooks hooks, int rate_scale);

  /// The caller's own login or, for a visitor, that of a new guest.
  Awaitable<Login> visit(const Caller& caller);

  /// A visitor with no session can register too, as on a site that has no guests.
  Awaitable<Login> register_guest(const Caller& caller, Credentials wanted);

  /// Ends the caller's login, if any. `trust_marks` are those that the browser has kept.
  Awaitable<Login> log_in(const Caller& caller, Credentials given,
                          std::vector<std::string> trust_marks);

  /// Ends every login, since the caller's own cookie may be the one that was stolen.
  Awaitable<Login> change_password(const Caller& caller, PasswordChange change);

  /// Whose password the link would set. It stays unused.
  Awaitable<std::string> name_to_reset(const Caller& caller, LinkToken link);

  /// As a change of password, which also ends the API tokens.
  Awaitable<Login> reset_password(const Caller& caller, PasswordReset reset);

  Awaitable<> make_bot(const Caller& caller);
  Awaitable<> remove(const Caller& caller, Deletion deletion);

 private:
  /// Runs a write that changes who the account is, and brings all that knows it up to date.
  Awaitable<> replace(std::string account_id, Awaitable<> write);

  Awaitable<Login> set_password(const Caller& caller, sql::Member member, std::string password,
                                bool keep_tokens);

  /// Calls a function of accounts_sql.hpp on the pool.
  auto run(auto function, const auto&... arguments) {
    return pool_.run(db::Queue::accounts, std::bind_back(function, arguments...));
  }

  db::Pool& pool_;
  Sessions& sessions_;
  AccountChanges& changes_;
  Hooks hooks_;
  PasswordHasher& hasher_;
  Passwords passwords_;
  RateLimiter guests_by_address_;
  RateLimiter registrations_by_address_;
};

}  // namespace sixfold::server
