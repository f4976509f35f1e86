#pragma once

#include "server/http/router.hpp"

namespace sixfold::server {

class Accounts;
class Analyses;
class Chat;
class Lobby;
class Metrics;
class Online;
class Players;
class Seeks;
class Sessions;
class Tables;

}  // namespace sixfold::server

// Lichess's Bot and Board API, and our own routes for the same programs.
namespace sixfold::server::lichess {

/// What keeps any stream open, and its account online.
struct Streams {
  Loop& loop;
  Sessions& sessions;
  Online& online;
};

void add_user_routes(Router& router, Accounts& accounts, Sessions& sessions, Players& players,
                     Lobby& lobby, Tables& tables);
void add_challenge_routes(Router& router, Metrics& metrics, Streams& streams, Tables& tables,
                          Lobby& lobby, Seeks& seeks, Players& players);
void add_play_routes(Router& router, Metrics& metrics, Streams& streams, Tables& tables, Chat& chat,
                     Players& players);
void add_analysis_route(Router& router, Analyses& analyses, Tables& tables);

}  // namespace sixfold::server::lichess
