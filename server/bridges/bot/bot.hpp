#pragma once

#include <memory>
#include <vector>

#include "server/bridges/bot/searcher.hpp"
#include "server/bridges/lichess/lobby.hpp"

namespace sixfold::server::bridges::bot {

struct Settings {
  EngineSettings engine;
  int at_once = 2;
  int games = 0;  ///< To play before leaving; 0 for no end.
  std::string greeting;
  std::string farewell;
  int abort_seconds = 60;  ///< The wait for an opponent's first move.

  std::string accept = "all";     ///< Or "rated", "casual" or "none".
  std::vector<std::string> from;  ///< The only players to accept, if there are any.
  int min_minutes = 0;
  int max_minutes = 180;
  bool untimed = false;

  std::vector<std::string> opponents;  ///< To challenge.
  bool challenge_bots = false;
  Terms terms{{300, 3}};
};

/// Bot mode: the engine accepts and makes challenges, and plays. A person's account is refused.
Result<std::unique_ptr<lichess::Lobby>> start_bot(const lichess::Login& login,
                                                  const Settings& settings);

}  // namespace sixfold::server::bridges::bot
