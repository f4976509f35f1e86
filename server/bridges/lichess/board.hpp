#pragma once

#include <memory>

#include "server/bridges/lichess/lobby.hpp"

namespace sixfold::server::bridges::lichess {

/// Board mode: a person plays by typing. A bot's account is refused.
Result<std::unique_ptr<Lobby>> start_board(const Login& login);

}  // namespace sixfold::server::bridges::lichess
