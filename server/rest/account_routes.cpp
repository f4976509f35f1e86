#include "server/accounts/accounts.hpp"
#include "server/exports/account_export.hpp"
#include "server/http/cookie.hpp"
#include "server/rest/bodies.hpp"
#include "server/rest/routes.hpp"

namespace sixfold::server::rest {
namespace {

/// Holds a mark for each of the last accounts that were logged in here, with dots between them.
constexpr Cookie trust_cookie{"sixfold-trusted", "__Host-sixfold-trusted"};
constexpr int max_trust_marks = 30;

std::vector<std::string> trust_marks(const Call& call) {
  std::vector<std::string> marks;
  for (const std::string_view mark : split(trust_cookie.read(call.request), '.')) {
    if (mark.size() == trust_mark_length) marks.emplace_back(mark);
  }
  return marks;
}

net::Response session_info(const Account& account) {
  return reply_with(boost::json::object{{"account", to_json(account)}});
}

net::Response with_cookies(net::Response response, const Call& call, const Login& login) {
  session_cookie.write(response, login.session.token, call.request.secure);
  if (!login.trust_mark) return response;
  std::string marks = *login.trust_mark;
  auto others = trust_marks(call);
  std::erase(others, marks);
  for (const auto& other : others | std::views::take(max_trust_marks - 1)) marks += "." + other;
  trust_cookie.write(response, marks, call.request.secure);
  return response;
}

Reply logged_in(const Call& call, Awaitable<Login> use_case) {
  CO_TRY_ASSIGN(const Login login, co_await std::move(use_case));
  co_return with_cookies(session_info(login.session.account), call, login);
}

Reply logged_out(const Call& call, Awaitable<> use_case) {
  CO_TRY(co_await std::move(use_case));
  net::Response response = no_content();
  session_cookie.write(response, "", false);
  if (call.request.secure) session_cookie.write(response, "", true);
  co_return response;
}

Reply get_session(const Call& call) { co_return session_info(call.account()); }

Reply log_in(const Call& call, Accounts& accounts) {
  CO_TRY_ASSIGN(const auto given, read_body<Credentials>(call));
  co_return co_await logged_in(call, accounts.log_in(call.caller, given, trust_marks(call)));
}

Reply change_password(const Call& call, Accounts& accounts) {
  CO_TRY_ASSIGN(const Login login, co_await with_body(call, accounts, &Accounts::change_password));
  co_return with_cookies(no_content(), call, login);
}

Reply export_account(const Call& call, AccountExport& exports) {
  CO_TRY_ASSIGN(std::string text, co_await exports.collect(call.caller));
  co_return as_download(json_response(std::move(text)), "account.json");
}

}  // namespace

void add_account_routes(Router& router, Accounts& accounts, Sessions& sessions,
                        AccountExport& exports) {
  router.add("POST /api/v1/session", Access::browser,
             [&](const Call& call) { return logged_in(call, accounts.visit(call.caller)); });
  router.add("GET /api/v1/session", Access::session, get_session);
  router.add("DELETE /api/v1/session", Access::login, [&](const Call& call) {
    return logged_out(call, sessions.end(call.caller, call.caller.session->id));
  });
  router.add("DELETE /api/v1/sessions", Access::login, [&](const Call& call) {
    return logged_out(call, sessions.end(call.caller, std::nullopt));
  });
  router.add("POST /api/v1/register", Access::browser, [&](const Call& call) {
    return logged_in(call, with_body(call, accounts, &Accounts::register_guest));
  });
  router.add("POST /api/v1/login", Access::browser, log_in, accounts);
  router.add("POST /api/v1/password-reset", Access::browser, [&](const Call& call) {
    return logged_in(call, with_body(call, accounts, &Accounts::reset_password));
  });
  router.add("POST /api/v1/password-reset/check", Access::browser, [&](const Call& call) {
    return answer_as("name", with_body(call, accounts, &Accounts::name_to_reset));
  });
  router.add("PUT /api/v1/account/password", Access::login, change_password, accounts);
  router.add("GET /api/v1/account/export", Access::login, export_account, exports);
  router.add("POST /api/v1/account/delete", Access::login, [&](const Call& call) {
    return logged_out(call, with_body(call, accounts, &Accounts::remove));
  });
  router.add("GET /api/v1/account/tokens", Access::login,
             [&](const Call& call) { return answer_as("tokens", sessions.tokens(call.caller)); });
  router.add("POST /api/v1/account/tokens", Access::login, [&](const Call& call) {
    return answer(with_body(call, sessions, &Sessions::create_token), 201);
  });
  router.add("DELETE /api/v1/account/tokens/{token}", Access::login, [&](const Call& call) {
    return answer(sessions.end(call.caller, call.path.at("token")));
  });
}

}  // namespace sixfold::server::rest
