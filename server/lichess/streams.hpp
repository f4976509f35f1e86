#pragma once

#include "server/http/call.hpp"
#include "server/ratings/players.hpp"

// The responses that stay open, with a JSON object to a line.
namespace sixfold::server::bots {

/// The account's challenges and games: those that there are, and then each start and end.
net::Answer event_stream(const Call& call);

/// A game in which the caller has a seat, to its end. While it is open, the caller is at the table.
net::Answer game_stream(const Call& call, TableId id, std::vector<Player> players);

/// Seeks for as long as it is open, and ends when a game is found.
net::Answer seek_stream(const Call& call, command::Create wanted, RatingRange rivals,
                        std::optional<Party> party);

/// The caller's challenge, and then what has become of it. To close it is to cancel the challenge.
net::Answer challenge_stream(const Call& call, TableId id, std::string challenge_json);

}  // namespace sixfold::server::bots
