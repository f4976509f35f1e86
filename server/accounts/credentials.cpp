#include "server/accounts/credentials.hpp"

#include <algorithm>

#include "server/accounts/identity.hpp"
#include "server/accounts/password_forms.hpp"
#include "server/http/cookie.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t min_password_length = 8;
constexpr std::size_t max_password_length = 200;

/// No character decomposes into more than four. Normalising a long run of marks is slow.
constexpr std::size_t max_typed_length = 4 * max_password_length;

/// Holds a mark for each of the last accounts that were logged in here, with dots between them.
constexpr Cookie trust_cookie{"sixfold-trusted", "__Host-sixfold-trusted"};
constexpr std::size_t max_marks = 30;
constexpr std::size_t mark_length = 20;

/// The hash's salt is secret, so a mark can neither be forged nor help to guess the password.
std::string mark_for(const std::string& password_hash) {
  return digest_text("trusted browser:" + password_hash, mark_length);
}

std::vector<std::string_view> marks_of(const Call& call) {
  auto marks = split(trust_cookie.read(call.request), '.');
  std::erase_if(marks, [](std::string_view mark) { return mark.size() != mark_length; });
  return marks;
}

/// From the narrowest allowance to the widest, so that one who is refused uses up no more of what
/// others share.
void count_untrusted_attempt(const Call& call, const std::string& name) {
  Rates& rates = call.backend.rates;
  const std::string& address = call.request.address;
  const std::string from_address = name_key(name) + " " + address;
  const std::string browser = call.session ? call.account().id : "";
  spend(rates.logins_by_browser, from_address + " " + browser, "password attempts for this name");
  spend(rates.logins_by_address, from_address, "password attempts for this name from your address");
  spend(rates.logins_by_name, name_key(name), "password attempts for this name from new browsers");
}

asio::awaitable<sql::Member> verify(Call& call, std::optional<sql::Member> member,
                                    std::string password) {
  if (count_characters(password) > max_typed_length) throw wrong_credentials();
  const auto hash = member.transform([](const sql::Member& known) { return known.password_hash; });
  const bool right = co_await asked<bool>(std::bind_front(
      &PasswordHasher::verify, &call.backend.passwords, call.request.address, password, hash));
  if (!right) throw wrong_credentials();
  co_return *member;
}

}  // namespace

ApiError wrong_credentials() { return {ApiCode::wrong_credentials, "wrong name or password"}; }

void require_strength(const std::string& password, const std::string& name) {
  std::size_t length = count_characters(password);
  if (length <= max_typed_length) length = count_characters(normal_password(password));
  if (length < min_password_length || length > max_password_length) {
    throw ApiError(ApiCode::weak_password, "a password has " + std::to_string(min_password_length) +
                                               " to " + std::to_string(max_password_length) +
                                               " characters");
  }
  if (name_key(password) == name_key(name)) {
    throw ApiError(ApiCode::weak_password, "the password must not be the name");
  }
}

asio::awaitable<std::string> hash_of(const Call& call, const std::string& password) {
  return asked<std::string>(std::bind_front(&PasswordHasher::hash, &call.backend.passwords,
                                            call.request.address, password));
}

asio::awaitable<sql::Member> authenticate(Call& call, std::string name, std::string password) {
  Rates& rates = call.backend.rates;
  const bool well_formed = !name_fault(name);
  std::optional<sql::Member> member;
  if (well_formed) member = co_await ask(call.backend.accounts, sql::find_member, name);

  const bool trusted =
      member && std::ranges::contains(marks_of(call), mark_for(member->password_hash));
  if (!trusted || rates.trusted_logins.take(member->account.id, now()) > 0) {
    spend(rates.passwords_by_address, call.request.address, "password attempts from your address");
    if (!well_formed) throw wrong_credentials();
    count_untrusted_attempt(call, name);
  }
  co_return co_await verify(call, member, password);
}

asio::awaitable<sql::Member> confirm_password(Call& call, std::string password) {
  spend(call.backend.rates.passwords_by_account, call.account().id,
        "password attempts for this account");
  const auto member = co_await ask(call.backend.accounts, sql::find_member, call.account().name);
  co_return co_await verify(call, member, password);
}

void trust_browser(const Call& call, net::Response& response, const std::string& password_hash) {
  const std::string own = mark_for(password_hash);
  auto others = marks_of(call);
  std::erase(others, own);
  others.resize(std::min(others.size(), max_marks - 1));
  std::string value = own;
  for (const std::string_view mark : others) value.append(".").append(mark);
  trust_cookie.write(response, value, call.request.secure);
}

}  // namespace sixfold::server
