#include "server/accounts/accounts.hpp"

#include "engine-core/base/text.hpp"
#include "server/accounts/account_changes.hpp"
#include "server/accounts/identity.hpp"
#include "server/accounts/one_time_links.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// An address may be a school: 300 people can arrive at once and try a few times each, and the
/// allowance is back by the next lesson.
constexpr Rate arrivals{900, 4000};

/// Passes a visitor and a login, but no API token.
Result<void> require_browser(const Caller& caller) {
  return caller.session ? caller.require(Scope::manage) : Result<void>();
}

}  // namespace

Accounts::Accounts(db::Pool& pool, PasswordHasher& hasher, Sessions& sessions,
                   AccountChanges& changes, Hooks hooks, int rate_scale)
    : pool_(pool),
      sessions_(sessions),
      changes_(changes),
      hooks_(std::move(hooks)),
      hasher_(hasher),
      passwords_(pool, hasher_, rate_scale),
      guests_by_address_(arrivals, rate_scale),
      registrations_by_address_(arrivals, rate_scale) {}

Awaitable<> Accounts::replace(std::string account_id, Awaitable<> write) {
  CO_TRY(co_await sessions_.change(account_id, std::move(write)));
  hooks_.cancel_seek(account_id);
  co_return co_await changes_.apply(account_id);
}

Awaitable<Login> Accounts::visit(const Caller& caller) {
  CO_TRY(require_browser(caller));
  if (!caller.session) {
    CO_TRY(guests_by_address_.spend(caller.address, "new guests from your address"));
    const Session session = new_session(new_guest());
    CO_TRY(co_await run(sql::add_guest, session));
    co_return Login{session};
  }
  Login login{*caller.session};
  if (caller.account().guest) co_return login;
  CO_TRY_ASSIGN(const auto member, co_await passwords_.find_member(caller.account().name));
  if (member) login.trust_mark = trust_mark(member->password_hash);
  co_return login;
}

Awaitable<Login> Accounts::register_guest(const Caller& caller, Credentials wanted) {
  CO_TRY(require_browser(caller));
  const Session old = caller.session.value_or(Session());
  if (!old.account.guest) {
    co_return refuse(ErrorCode::already_registered, "this account is registered already");
  }
  const std::string name(trim(wanted.name));
  CO_TRY(check_name(name));
  CO_TRY(check_strength(wanted.password, name));
  CO_TRY(registrations_by_address_.spend(caller.address, "registrations from your address"));
  CO_TRY(hooks_.admit_newcomer(wanted.code));

  const auto taken = refuse(ErrorCode::name_taken, quote(name) + " is taken");
  CO_TRY_ASSIGN(const auto namesake, co_await passwords_.find_member(name));
  if (namesake) co_return taken;
  CO_TRY_ASSIGN(const auto hash, co_await hasher_.hash(caller.address, wanted.password));

  const bool afresh = !caller.session || !wanted.carry_over.value_or(true);
  const Account guest = afresh ? new_guest() : old.account;
  const Session session = new_session({.id = guest.id, .name = name, .guest = false});
  const auto write = [&](db::Connection& db) -> Result<void> {
    if (afresh) sql::add_guest(db, new_session(guest));
    if (!sql::register_guest(db, session, hash)) {
      if (caller.session) TRY(sql::require_login(db, old));
      return taken;
    }
    if (afresh) sql::end_sessions(db, old.account.id, old.id);
    return {};
  };
  CO_TRY(co_await sessions_.change(old.account.id, pool_.run(db::Queue::accounts, write)));
  CO_TRY(co_await changes_.apply(guest.id));
  log::info("an account was registered", {{"request", caller.request_id}, {"account", guest.id}});
  co_return Login{session, trust_mark(hash)};
}

Awaitable<Login> Accounts::log_in(const Caller& caller, Credentials given,
                                  std::vector<std::string> trust_marks) {
  CO_TRY(require_browser(caller));
  const std::string name(trim(given.name));
  CO_TRY_ASSIGN(const sql::Member member,
                co_await passwords_.authenticate(caller, name, given.password, trust_marks));
  if (member.banned) CO_TRY(co_await run(sql::require_no_sanction, member.account.id, "ban"));
  const bool carrying =
      given.carry_over.value_or(false) && caller.session && caller.account().guest;
  if (carrying && member.account.bot) {
    co_return refuse(ErrorCode::wrong_account,
                     "a bot cannot take over a guest's games: log in without them");
  }

  const Session session = new_session(member.account);
  CO_TRY(co_await run(sql::add_login, session, member.password_hash));
  if (caller.session && !carrying) CO_TRY(co_await sessions_.end(caller, caller.session->id));

  const char* end_oldest = R"(
    delete from sessions where token_digest in (
      select token_digest from sessions where account_id = $1 order by created_at desc offset $2)
    returning id)";
  CO_TRY_ASSIGN(const auto ended, co_await pool_.query<std::string>(db::Queue::accounts, end_oldest,
                                                                    member.account.id, max_logins));
  for (const std::string& id : ended) sessions_.close(member.account.id, id);

  if (carrying) {
    const std::string& guest_id = caller.account().id;
    const std::string& id = member.account.id;
    CO_TRY(co_await replace(guest_id, run(sql::begin_merge, guest_id, id)));
    log::info("a guest was carried over",
              {{"request", caller.request_id}, {"guest", guest_id}, {"account", id}});
  }
  co_return Login{session, trust_mark(member.password_hash)};
}

Awaitable<Login> Accounts::change_password(const Caller& caller, PasswordChange change) {
  CO_TRY(caller.require_member(Scope::manage));
  CO_TRY(check_strength(change.new_password, caller.account().name));
  CO_TRY_ASSIGN(const sql::Member member, co_await passwords_.confirm(caller, change.password));
  co_return co_await set_password(caller, member, change.new_password,
                                  change.keep_tokens.value_or(false));
}

Awaitable<std::string> Accounts::name_to_reset(const Caller& caller, LinkToken link) {
  CO_TRY(require_browser(caller));
  CO_TRY_ASSIGN(const sql::Member member, co_await run(sql::find_reset_link, link.token));
  co_return member.account.name;
}

Awaitable<Login> Accounts::reset_password(const Caller& caller, PasswordReset reset) {
  CO_TRY(require_browser(caller));
  CO_TRY_ASSIGN(const sql::Member member, co_await run(sql::find_reset_link, reset.token));
  if (member.banned) CO_TRY(co_await run(sql::require_no_sanction, member.account.id, "ban"));
  CO_TRY(check_strength(reset.new_password, member.account.name));
  CO_TRY_ASSIGN(Login login, co_await set_password(caller, member, reset.new_password, false));
  // The browser is about to lose that login's cookie.
  if (caller.session) std::ignore = co_await sessions_.end(caller, caller.session->id);
  co_return login;
}

Awaitable<Login> Accounts::set_password(const Caller& caller, sql::Member member,
                                        std::string password, bool keep_tokens) {
  CO_TRY_ASSIGN(const auto hash, co_await hasher_.hash(caller.address, std::move(password)));
  const Session session = new_session(member.account);
  auto write = run(sql::change_password, session, member.password_hash, hash, keep_tokens);
  CO_TRY(co_await sessions_.change(member.account.id, std::move(write)));
  co_return Login{session, trust_mark(hash)};
}

Awaitable<> Accounts::make_bot(const Caller& caller) {
  CO_TRY(caller.require_member(Scope::play));
  const Account& account = caller.account();
  if (account.bot) co_return Result<void>();
  if (const auto free = hooks_.require_no_table(account); !free) {
    co_return refuse(ErrorCode::not_allowed, free.error().message);
  }
  CO_TRY(co_await hooks_.settle_games());
  // Its sockets and streams know it as a person. They come back as a bot's.
  CO_TRY(co_await replace(account.id, run(sql::make_bot, account.id)));
  log::info("an account became a bot", {{"request", caller.request_id}, {"account", account.id}});
  co_return Result<void>();
}

Awaitable<> Accounts::remove(const Caller& caller, Deletion deletion) {
  CO_TRY(caller.require(Scope::manage));
  const Account& account = caller.account();
  if (!account.guest) {
    if (!deletion.password) co_return refuse(ErrorCode::malformed_message, "'password' is missing");
    CO_TRY(co_await passwords_.confirm(caller, *deletion.password));
  }
  CO_TRY(hooks_.require_no_table(account));
  CO_TRY(co_await run(sql::require_other_admin, account.id));

  // No socket may take a seat from here on, and the opponents of its last games get their ratings.
  sessions_.close(account.id);
  hooks_.cancel_seek(account.id);
  CO_TRY(co_await hooks_.settle_games());
  CO_TRY(hooks_.require_no_table(account));
  CO_TRY(co_await replace(account.id, run(sql::begin_deletion, account.id)));
  log::info("an account was deleted", {{"request", caller.request_id}, {"account", account.id}});
  co_return Result<void>();
}

}  // namespace sixfold::server
