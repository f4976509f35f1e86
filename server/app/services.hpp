#pragma once

#include <span>

#include "server/app/legacy_audience.hpp"
#include "server/chat/chat_rooms.hpp"
#include "server/lobby/seekers.hpp"
#include "server/runtime/metrics.hpp"
#include "server/ws/message_rates.hpp"

namespace sixfold::chess {
class OpeningNames;
}

namespace sixfold::server {

class Analyses;
class FarmWatch;
class Hints;
class Reviews;

/// The parts of the server that routes and sockets call.
struct Services {
  Directory& directory;
  Lobby& lobby;
  LegacyAudience& audience;
  Doorway& doorway;
  Seekers& seekers;
  ChatRooms& chat;
  Hints& hints;
  Reviews& reviews;
  const FarmWatch& farm;
  MessageRates& rates;
  Metrics& metrics;
  std::span<const game::Rules> rules;
  std::span<const OfferedEngine> engines;
  Analyses& analyses;
  const chess::OpeningNames& openings;
  Loop& loop;
};

}  // namespace sixfold::server
