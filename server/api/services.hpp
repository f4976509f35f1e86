#pragma once

#include <span>

#include "server/api/audience.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// The parts of the server that routes and sockets call.
struct Services {
  Directory& directory;
  Lobby& lobby;
  Audience& audience;
  Metrics& metrics;
  std::span<const game::Rules> rules;

  /// Answers if the server can take players.
  std::function<void(OnAnswer<void>)> check_ready;
  std::function<Metrics::Gauges()> gauges;
};

}  // namespace sixfold::server
