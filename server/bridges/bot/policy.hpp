#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/bridges/bot/searcher.hpp"
#include "server/bridges/lichess/game.hpp"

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

/// The site's key for why the settings decline a challenge; nothing if they take it.
std::optional<std::string_view> objection(const Settings& settings,
                                          const lichess::Challenge& challenge);

/// `score` is the engine's last, if it has thought yet.
bool accepts_draw(const lichess::Game& game, std::optional<int> score);

}  // namespace sixfold::server::bridges::bot
