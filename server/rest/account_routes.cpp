#include <array>

#include "server/accounts/account_changes.hpp"
#include "server/accounts/account_export.hpp"
#include "server/accounts/credentials.hpp"
#include "server/accounts/identity.hpp"
#include "server/http/call.hpp"
#include "server/http/cookie.hpp"
#include "server/rest/live_tables.hpp"
#include "server/runtime/log.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t max_label_length = 60;

net::Response who(const Account& account) { return json_response(session_text(account)); }

net::Response with_cookies(net::Response response, const Call& call, const Session& session,
                           const std::optional<std::string>& password_hash) {
  session_cookie.write(response, session.token, call.request.secure);
  if (password_hash) trust_browser(call, response, *password_hash);
  return response;
}

net::Response logged_in(const Call& call, const Session& session,
                        const std::optional<std::string>& password_hash = std::nullopt) {
  return with_cookies(who(session.account), call, session, password_hash);
}

net::Response logged_out(const Call& call) {
  net::Response response = no_content();
  session_cookie.write(response, "", false);
  if (call.request.secure) session_cookie.write(response, "", true);
  return response;
}

/// Closes the sockets of one of the caller's sessions or, with no id, of all of them.
void close_sockets(const Call& call, const std::optional<std::string>& session_id = std::nullopt) {
  call.backend.services.audience.end_sessions(call.account().id, session_id);
}

/// Ends one of the caller's sessions or, with no id, all of them.
asio::awaitable<std::monostate> end_sessions(Call& call, std::optional<std::string> session_id) {
  co_await ask(call.backend.accounts, sql::end_sessions, call.account().id, session_id);
  close_sockets(call, session_id);
  co_return std::monostate();
}

void require_member(const Call& call) {
  if (call.account().guest) throw ApiError(ApiCode::not_registered, "register first");
}

/// Refuses a caller whose login has ended since the request came.
asio::awaitable<std::monostate> require_login(Call& call) {
  if (!co_await ask(call.backend.accounts, sql::find_login, call.session->token)) {
    throw ApiError(ApiCode::unauthenticated, "this login has ended");
  }
  co_return std::monostate();
}

Reply start_session(Call& call) {
  if (call.session && call.account().guest) co_return logged_in(call, *call.session);
  if (call.session) {
    const auto member = co_await ask(call.backend.accounts, sql::find_member, call.account().name);
    co_return logged_in(call, *call.session,
                        member.transform([](const sql::Member& own) { return own.password_hash; }));
  }
  spend(call.backend.rates.guests_by_address, call.request.address, "new guests from your address");
  const Session session = new_session(new_guest());
  co_await ask(call.backend.accounts, sql::add_guest, session);
  co_return logged_in(call, session);
}

Reply get_session(Call& call) { co_return who(call.account()); }

Reply log_out(Call& call) {
  co_await end_sessions(call, call.session->id);
  co_return logged_out(call);
}

Reply log_out_everywhere(Call& call) {
  co_await end_sessions(call, std::nullopt);
  co_return logged_out(call);
}

struct Credentials {
  std::string name;
  std::string password;
  std::optional<bool> carry_over;  ///< Whether what the guest has done is this person's.
};

Credentials read_credentials(const Call& call) {
  Credentials credentials;
  call.read_body([&](Fields& body) {
    credentials = {std::string(trim(body.text("name"))), body.text("password")};
    if (body.has("carry_over")) credentials.carry_over = body.boolean("carry_over");
  });
  return credentials;
}

Reply register_guest(Call& call) {
  const Credentials wanted = read_credentials(call);
  if (!call.account().guest) {
    throw ApiError(ApiCode::already_registered, "this account is registered already");
  }
  if (const auto fault = name_fault(wanted.name)) throw ApiError(ApiCode::invalid_name, *fault);
  require_strength(wanted.password, wanted.name);
  spend(call.backend.rates.registrations_by_address, call.request.address,
        "registrations from your address");

  Reader& accounts = call.backend.accounts;
  const auto taken = [&] {
    return ApiError(ApiCode::name_taken, quote(wanted.name) + " is taken");
  };
  if (co_await ask(accounts, sql::find_member, wanted.name)) throw taken();
  const std::string hash = co_await hash_of(call, wanted.password);
  Account guest = call.account();
  if (!wanted.carry_over.value_or(true)) {
    guest = new_guest();
    co_await ask(accounts, sql::add_guest, new_session(guest));
  }
  const Session session = new_session({guest.id, wanted.name, false});
  if (!co_await ask(accounts, sql::register_guest, session, hash)) {
    co_await require_login(call);
    throw taken();
  }
  if (guest.id != call.account().id) co_await end_sessions(call, call.session->id);
  close_sockets(call);
  co_await call.backend.changes.apply(guest.id);
  log::info("an account was registered",
            {{"request", call.request.id}, {"account", session.account.id}});
  co_return logged_in(call, session, hash);
}

/// Gives the member all that the calling guest has.
asio::awaitable<std::monostate> carry_over(Call& call, std::string member_id) {
  const std::string& guest_id = call.account().id;
  const auto begin = +[](Database& db, std::string guest, std::string member) {
    sql::begin_merge(db, guest, member);
  };
  co_await ask(call.backend.accounts, begin, guest_id, member_id);
  close_sockets(call);
  call.backend.services.seekers.forget(guest_id);
  co_await call.backend.changes.apply(guest_id);
  log::info("a guest was carried over",
            {{"request", call.request.id}, {"guest", guest_id}, {"account", member_id}});
  co_return std::monostate();
}

Reply log_in(Call& call) {
  const Credentials given = read_credentials(call);
  const sql::Member member = co_await authenticate(call, given.name, given.password);
  if (member.banned) throw ApiError(ApiCode::banned, "the operator has banned this account");
  const bool carrying = given.carry_over.value_or(false) && call.session && call.account().guest;
  if (carrying && member.account.bot) {
    throw ApiError(ApiCode::wrong_account,
                   "a bot cannot take over a guest's games: log in without them");
  }

  Reader& accounts = call.backend.accounts;
  const Session session = new_session(member.account);
  if (!co_await ask(accounts, sql::add_login, session, member.password_hash)) {
    throw wrong_credentials();
  }
  if (call.session && !carrying) co_await end_sessions(call, call.session->id);
  const auto ended = co_await ask(accounts, sql::trim_logins, member.account.id);
  for (const auto& id : ended) call.backend.services.audience.end_sessions(member.account.id, id);
  if (carrying) co_await carry_over(call, member.account.id);
  co_return logged_in(call, session, member.password_hash);
}

Reply change_password(Call& call) {
  std::string password;
  std::string new_password;
  bool keep_tokens = false;
  call.read_body([&](Fields& body) {
    password = body.text("password");
    new_password = body.text("new_password");
    keep_tokens = body.has("keep_tokens") && body.boolean("keep_tokens");
  });
  require_member(call);
  require_strength(new_password, call.account().name);

  const sql::Member member = co_await confirm_password(call, password);
  const std::string hash = co_await hash_of(call, new_password);
  // The caller's own cookie may be the one that was stolen.
  const Session session = new_session(member.account);
  if (!co_await ask(call.backend.accounts, sql::change_password, session, member.password_hash,
                    hash, keep_tokens)) {
    throw wrong_credentials();
  }
  close_sockets(call);
  co_return with_cookies(no_content(), call, session, hash);
}

Reply export_account(Call& call) {
  spend(call.backend.rates.downloads_by_address, call.request.address, "downloads");
  spend(call.backend.rates.exports_by_account, call.account().id, "exports of your account");
  std::string data = co_await account_export(call.backend.downloads, call.account().id);
  co_return as_download(json_response(std::move(data)), "account.json");
}

Reply delete_account(Call& call) {
  std::string password;
  call.read_body([&](Fields& body) {
    if (body.has("password") || !call.account().guest) password = body.text("password");
  });
  if (!call.account().guest) co_await confirm_password(call, password);
  require_no_live_table(call, ApiCode::still_playing);

  // No socket may take a seat from here on, and the opponents of its last games get their ratings.
  close_sockets(call);
  call.backend.services.seekers.forget(call.account().id);
  Ledger& ledger = call.backend.ledger;
  co_await asked<void>(std::bind_front(&Ledger::catch_up, &ledger));
  require_no_live_table(call, ApiCode::still_playing);
  const auto begin = +[](Database& db, std::string id) { sql::begin_deletion(db, id); };
  co_await ask(call.backend.accounts, begin, call.account().id);
  close_sockets(call);
  co_await call.backend.changes.apply(call.account().id);
  log::info("an account was deleted",
            {{"request", call.request.id}, {"account", call.account().id}});
  co_return logged_out(call);
}

Reply list_tokens(Call& call) {
  co_return json_response("tokens",
                          co_await ask(call.backend.accounts, sql::api_tokens, call.account().id));
}

Scopes read_scopes(Fields& body) {
  const auto fail = [&] { body.fail("scopes", "must list one or more of read, play and chat"); };
  const auto names = body.texts("scopes", 3);
  Scopes scopes{false, false, false};
  for (const std::string& name : names) {
    if (name != "read" && name != "play" && name != "chat") fail();
    scopes.read |= name == "read";
    scopes.play |= name == "play";
    scopes.chat |= name == "chat";
  }
  if (names.empty()) fail();
  return scopes;
}

Reply create_token(Call& call) {
  Session session = new_session(call.account());
  std::string label;
  call.read_body([&](Fields& body) {
    label = body.plain_text("label", max_label_length);
    session.scopes = read_scopes(body);
  });
  require_member(call);

  const auto token =
      co_await ask(call.backend.accounts, sql::add_api_token, session, label, call.session->id);
  if (!token) {
    co_await require_login(call);
    throw ApiError(ApiCode::limit_reached,
                   "you have " + std::to_string(sql::max_tokens) + " tokens: revoke one first");
  }
  co_return json_response(R"({"token":)" + *token + R"(,"secret":")" + session.token + "\"}", 201);
}

Reply revoke_token(Call& call) {
  co_await end_sessions(call, call.path.at("token"));
  co_return no_content();
}

constexpr auto routes = std::to_array<Route>({
    {"POST", "/api/v1/session", Access::browser, start_session},
    {"GET", "/api/v1/session", Access::session, get_session},
    {"DELETE", "/api/v1/session", Access::login, log_out},
    {"DELETE", "/api/v1/sessions", Access::login, log_out_everywhere},
    {"POST", "/api/v1/register", Access::login, register_guest},
    {"POST", "/api/v1/login", Access::browser, log_in},
    {"PUT", "/api/v1/account/password", Access::login, change_password},
    {"GET", "/api/v1/account/export", Access::login, export_account},
    {"POST", "/api/v1/account/delete", Access::login, delete_account},
    {"GET", "/api/v1/account/tokens", Access::login, list_tokens},
    {"POST", "/api/v1/account/tokens", Access::login, create_token},
    {"DELETE", "/api/v1/account/tokens/{token}", Access::login, revoke_token},
});

}  // namespace

std::span<const Route> account_routes() { return routes; }

}  // namespace sixfold::server
