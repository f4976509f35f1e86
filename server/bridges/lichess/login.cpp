#include "server/bridges/lichess/login.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

Awaitable<> post(const Login& login, std::string purpose, Request request, Sending sending) {
  const auto sent = co_await login.api.ask(std::move(request), std::move(sending));
  if (!sent) login.terminal.warn("cannot " + purpose + ": " + sent.error().message);
  co_return Result<void>();
}

}  // namespace

void Login::tell(const std::string& purpose, const std::string& path, const std::string& form,
                 bool repeatable) const {
  terminal.spawn(post(*this, purpose, {path, form}, {.repeatable = repeatable}));
}

Awaitable<Player> log_in(ApiClient& api) {
  const std::string& site = api.options().site.root;
  const Request request{"/api/account"};
  const auto body = co_await api.ask(request);
  if (!body) {
    const auto& error = body.error();
    if (error.code == ErrorCode::unauthenticated || error.code == ErrorCode::not_allowed) {
      co_return refuse(error.code, site + " refuses the token: " + error.message);
    }
    co_return site_failure("cannot log in at " + site + ": " + error.message);
  }
  const Json json = parse_object(*body, "").value_or(Json{});
  if (View(json)["username"].is_text()) co_return read_player(json);
  co_return site_failure(site + " answers with no account; does it serve the Lichess API?");
}

Awaitable<> upgrade(Login login, std::string name) {
  const Player& account = login.account;
  if (!account.is({.name = name})) {
    co_return refuse(ErrorCode::wrong_account,
                     "the token is that of " + account.name + ", not of " + name);
  }
  if (!account.bot) {
    const Request request{"/api/bot/account/upgrade", ""};
    const auto sent = co_await login.api.ask(request);
    if (!sent) co_return site_failure("cannot upgrade the account: " + sent.error().message);
  }
  login.terminal.say(account.name + " is a bot account.");
  login.terminal.finish();
  co_return Result<void>();
}

}  // namespace sixfold::server::bridges::lichess
