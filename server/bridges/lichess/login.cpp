#include "server/bridges/lichess/login.hpp"

namespace sixfold::server::bridges::lichess {

void Login::tell(const std::string& purpose, const std::string& path, const std::string& form,
                 bool repeatable) const {
  const auto done = [&shown = terminal, purpose](const Reply& reply) {
    if (!reply.ok()) shown.warn("cannot " + purpose + ": " + cause_of(reply));
  };
  caller.ask({.request = {path, form}, .done = done, .repeatable = repeatable});
}

void log_in(Terminal& terminal, Caller& caller, std::function<void(const Login&)> then) {
  const auto done = [&terminal, &caller, then = std::move(then)](const Reply& reply) {
    const std::string& site = caller.options().site.root;
    if (reply.status == 401 || reply.status == 403) {
      return terminal.fail(site + " refuses the token: " + cause_of(reply), exit_refused);
    }
    if (!reply.ok()) return terminal.fail("cannot log in at " + site + ": " + cause_of(reply));
    const Json json = parse_object(reply.body, "").value_or(Json{});
    if (!View(json)["username"].is_text()) {
      return terminal.fail(site + " answers with no account; does it serve the Lichess API?");
    }
    then({terminal, caller, read_player(json)});
  };
  caller.ask({{"/api/account"}, done});
}

void upgrade(const Login& login, const std::string& name) {
  Terminal& terminal = login.terminal;
  if (!login.account.is({.name = name})) {
    return terminal.fail("the token is that of " + login.account.name + ", not of " + name,
                         exit_refused);
  }
  const auto done = [&terminal, name = login.account.name](const Reply& reply) {
    if (!reply.ok()) return terminal.fail("cannot upgrade the account: " + cause_of(reply));
    terminal.say(name + " is a bot account.");
    terminal.finish();
  };
  if (login.account.bot) return done({.status = 200});
  login.caller.ask({.request = {"/api/bot/account/upgrade", ""}, .done = done});
}

}  // namespace sixfold::server::bridges::lichess
