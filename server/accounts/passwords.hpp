#pragma once

#include "server/accounts/accounts_sql.hpp"
#include "server/accounts/caller.hpp"
#include "server/accounts/password_hasher.hpp"
#include "server/db/pool.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

constexpr std::size_t trust_mark_length = 20;

/// What a browser keeps to show that it has been logged in under this password. Other people's
/// guesses then do not count against it. The mark outlasts the login, and lets nobody in.
std::string trust_mark(const std::string& password_hash);

/// Refuses a password that may not be chosen.
Result<void> check_strength(const std::string& password, const std::string& name);

/// Checks passwords, slowly enough for guessing to fail, and without shutting the owner out.
class Passwords {
 public:
  Passwords(db::Pool& pool, PasswordHasher& hasher, int rate_scale)
      : pool_(pool), hasher_(hasher), scale_(rate_scale) {}

  /// The member with this name and password. An unknown name takes the same steps as a known one.
  Awaitable<sql::Member> authenticate(const Caller& caller, std::string name, std::string password,
                                      std::vector<std::string> trust_marks);

  /// The caller, if this is their password.
  Awaitable<sql::Member> confirm(const Caller& caller, std::string password);

  Awaitable<std::optional<sql::Member>> find_member(std::string name);

 private:
  Result<void> count_untrusted(const Caller& caller, const std::string& name);
  Awaitable<sql::Member> verify(const Caller& caller, std::optional<sql::Member> member,
                                std::string password);

  db::Pool& pool_;
  PasswordHasher& hasher_;
  int scale_;

  /// An address may be a school, where 300 people arrive at once and try a few times each.
  RateLimiter by_address_{{900, 4000}, scale_};
  // Attempts to log in to one name. Each allowance is a multiple of the one before it, so that no
  // one browser can use up its address's, and no one address the name's.
  RateLimiter by_name_and_browser_{{10, 60'000}, scale_};
  RateLimiter by_name_and_address_{{30, 30'000}, scale_};
  RateLimiter by_name_{{90, 12'000}, scale_};
  /// For the browsers that have been logged in to the name, apart from those.
  RateLimiter trusted_by_account_{{10, 60'000}, scale_};
  /// Apart too, so that a stranger's guesses cannot stop a change of password.
  RateLimiter confirmations_by_account_{{10, 60'000}, scale_};
};

}  // namespace sixfold::server
