#pragma once

#include <string>

#include "server/bridges/api_client.hpp"
#include "server/bridges/lichess/messages.hpp"

namespace sixfold::server::bridges::lichess {

/// An account on a site, and the way there.
struct Login {
  Terminal& terminal;
  ApiClient& api;
  Player account;

  /// Where games are played: by the Bot API for a bot, and by the Board API for a person.
  [[nodiscard]] std::string games_path() const {
    return account.bot ? "/api/bot/game/" : "/api/board/game/";
  }

  /// A POST whose failure is only reported, as "cannot `purpose`".
  void tell(const std::string& purpose, const std::string& path, const std::string& form = "",
            bool repeatable = true) const;
};

/// Asks whose token it is.
Awaitable<Player> log_in(ApiClient& api);

/// Makes the account a bot's, if it has this name, and ends the program.
Awaitable<> upgrade(Login login, std::string name);

}  // namespace sixfold::server::bridges::lichess
