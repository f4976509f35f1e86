#pragma once

#include <memory>

#include "server/bridges/bot/policy.hpp"
#include "server/bridges/lichess/lobby.hpp"

namespace sixfold::server::bridges::bot {

/// Bot mode: the engine accepts and makes challenges, and plays. A person's account is refused.
Result<std::unique_ptr<lichess::Lobby>> start_bot(const lichess::Login& login,
                                                  const Settings& settings);

}  // namespace sixfold::server::bridges::bot
