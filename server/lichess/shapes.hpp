#pragma once

#include <span>
#include <string>
#include <vector>

#include <boost/json/object.hpp>

#include "engine-core/table/table.hpp"
#include "server/ratings/players.hpp"

// Accounts and tables in the shapes of Lichess's API. openapi.json describes each one.
namespace sixfold::server::lichess {

namespace json = boost::json;

constexpr Millis second = 1000;

/// Those at a table, for their ratings. One who is missing is shown as a newcomer.
using PlayerList = std::span<const Player>;

/// A registered name in lower case, as on Lichess. A guest has only the account's id.
std::string user_id(const Account& account);

/// The id, the name under this key, and a bot's title.
json::object light_user(const Account& account, std::string_view key = "name");
json::object user(const Player& player);

/// Who sits at a seat, or is invited to it.
json::object seat_user(const Table& table, const Seat& seat, PlayerList players);
json::object rated_user(const Table& table, const Account& account, PlayerList players);

/// The ids of the host and of all who sit or are invited.
std::vector<std::string> accounts_at(const Table& table);

bool is_chess(const Table& table);

/// "white" for side 1. Every other is "black", since clients insist on a colour.
std::string_view color(Side side);

/// The variant, speed and whether it is rated; and our own rules, sides, round limit and goal.
json::object terms(const Table& table);
std::string perf_key(const Table& table);
std::string perf_name(const Table& table);

/// The start position, or "startpos" for that of standard chess.
std::string initial_fen(const Table& table);

// In challenge_shape.cpp.

/// The invitation that makes the table a challenge for this account: its own or, for the host, the
/// first. Null if there has been none.
const event::Invited* invitation_for(const Table& table, const std::string& account_id);

/// "created", "accepted", "declined" or "canceled".
std::string_view challenge_status(const Table& table, const event::Invited& invitation);

/// `site` is such as "https://example.org".
json::object challenge(const Table& table, const event::Invited& invitation, const Account& viewer,
                       PlayerList players, const std::string& site);

// In game_shape.cpp. Each needs a table that has started, and is as seen from the seat `own`.

/// The steps that `moves` lists: in chess the moves, and in cube chess the rulings too.
std::span<const game::Step> listed_steps(const Table& table);

json::object game_state(const Table& table, const Seat& own, Time now);
json::object game_full(const Table& table, const Seat& own, PlayerList players, Time now);

bool is_to_move(const Table& table, const Seat& own);

/// In a game with no clock, the figure that Lichess gives.
Millis clock_of(const Table& table, Side side, Time now);

/// The `game` of gameStart and gameFinish.
json::object game_info(const Table& table, const Seat& own, PlayerList players, Time now);

json::object opponent_gone(const Table& table, const Seat& other, Time now);

}  // namespace sixfold::server::lichess
