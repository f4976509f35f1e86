#pragma once

#include "server/lichess/table_calls.hpp"

// The responses that stay open, with a JSON object to a line.
namespace sixfold::server::lichess {

/// The account's challenges and games: those that there are, and then each start and end.
Reply event_stream(const Call& call, Streams& streams, Tables& tables, Lobby& lobby,
                   Players& players);

/// The path's game, to its end. While the stream is open, the caller is at the table.
net::Answer game_stream(const Call& call, Streams& streams, Tables& tables, Chat& chat,
                        std::vector<Player> players);

/// The caller's challenge, and then what has become of it. To close it is to cancel the challenge.
net::Answer challenge_stream(const Call& call, Streams& streams, Tables& tables, TableId id,
                             const json::object& challenge);

}  // namespace sixfold::server::lichess
