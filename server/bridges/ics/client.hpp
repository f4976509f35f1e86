#pragma once

#include <optional>
#include <string>

#include "server/bridges/terminal.hpp"
#include "server/bridges/terms.hpp"
#include "server/outgoing/site.hpp"

namespace sixfold::server::bridges::ics {

struct Settings {
  outgoing::Endpoint server;
  std::string user = "guest";
  std::string password;
  Millis silence = 0;
  std::optional<Terms> seek;  ///< To post after the first login.
  std::string observe;        ///< A game or a player to watch after each login.
};

/// A person's session on an ICS. Boards are drawn, moves are checked, and all else that is typed
/// or received passes through. Returns the exit status.
int run(Terminal& terminal, Settings settings);

}  // namespace sixfold::server::bridges::ics
