#pragma once

#include <optional>
#include <string>

#include "server/bridges/bot/searcher.hpp"
#include "server/bridges/terminal.hpp"
#include "server/outgoing/site.hpp"

namespace sixfold::server::bridges::tcp {

struct Settings {
  bool host = false;
  outgoing::Endpoint address;  ///< To listen on, or to join.
  std::string color;           ///< What this end plays: "white", "black" or "none".
  std::string fen;             ///< The host's start.
  Millis silence = 0;
  std::optional<EngineSettings> engine;  ///< Without one, a person plays.
};

/// Hosts or joins one board. The game outlasts any connection. Returns the exit status.
int run(Terminal& terminal, const Settings& settings);

}  // namespace sixfold::server::bridges::tcp
