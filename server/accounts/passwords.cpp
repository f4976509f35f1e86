#include "server/accounts/passwords.hpp"

#include <algorithm>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/utf8.hpp"
#include "server/accounts/identity.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t min_password_length = 8;
constexpr std::size_t max_password_length = 200;

/// No character decomposes into more than four. Normalising a long run of marks is slow.
constexpr std::size_t max_typed_length = 4 * max_password_length;

}  // namespace

// The hash's salt is secret, so a mark can neither be forged nor help to guess the password.
std::string trust_mark(const std::string& password_hash) {
  return digest_text("trusted browser:" + password_hash, trust_mark_length);
}

Result<void> check_strength(const std::string& password, const std::string& name) {
  std::size_t length = character_count(password);
  if (length <= max_typed_length) length = character_count(normal_password(password));
  if (length < min_password_length || length > max_password_length) {
    return refuse(ErrorCode::weak_password, std::format("a password has {} to {} characters",
                                                        min_password_length, max_password_length));
  }
  if (lower_case(password) == lower_case(name)) {
    return refuse(ErrorCode::weak_password, "the password must not be the name");
  }
  return {};
}

Awaitable<sql::Member> Passwords::authenticate(const Caller& caller, std::string name,
                                               std::string password,
                                               std::vector<std::string> trust_marks) {
  std::optional<sql::Member> member;
  if (check_name(name)) {
    CO_TRY_ASSIGN(member, co_await find_member(name));
  }
  const bool trusted =
      member && std::ranges::contains(trust_marks, trust_mark(member->password_hash));
  if (!trusted || trusted_by_account_.take(member->account.id, now()) > 0) {
    CO_TRY(count_untrusted(caller, lower_case(name)));
  }
  co_return co_await verify(caller, std::move(member), std::move(password));
}

Awaitable<sql::Member> Passwords::confirm(const Caller& caller, std::string password) {
  CO_TRY(
      confirmations_by_account_.spend(caller.account().id, "password attempts for this account"));
  CO_TRY_ASSIGN(auto member, co_await find_member(caller.account().name));
  co_return co_await verify(caller, std::move(member), std::move(password));
}

Awaitable<std::optional<sql::Member>> Passwords::find_member(std::string name) {
  return pool_.run(db::Queue::accounts, std::bind_back(sql::find_member, std::move(name)));
}

Result<void> Passwords::count_untrusted(const Caller& caller, const std::string& name) {
  TRY(by_address_.spend(caller.address, "password attempts from your address"));
  if (!check_name(name)) return wrong_credentials();
  // From the narrowest allowance to the widest, so that one who is refused uses up no more of what
  // others share.
  const std::string address = name + " " + caller.address;
  const std::string browser = address + " " + (caller.session ? caller.account().id : "");
  TRY(by_name_and_browser_.spend(browser, "password attempts for this name"));
  TRY(by_name_and_address_.spend(address, "password attempts for this name from your address"));
  return by_name_.spend(name, "password attempts for this name from new browsers");
}

Awaitable<sql::Member> Passwords::verify(const Caller& caller, std::optional<sql::Member> member,
                                         std::string password) {
  if (character_count(password) > max_typed_length) co_return wrong_credentials();
  const auto hash = member.transform([](const sql::Member& known) { return known.password_hash; });
  CO_TRY_ASSIGN(const bool right, co_await hasher_.verify(caller.address, password, hash));
  if (!right) co_return wrong_credentials();
  co_return *std::move(member);
}

}  // namespace sixfold::server
