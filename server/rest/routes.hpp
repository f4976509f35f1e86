#pragma once

#include <vector>

// The REST API, as openapi.json describes it. A handler parses, calls a use case and serialises.
namespace sixfold::game {
struct Rules;
}

namespace sixfold::server {

class AccountExport;
class Accounts;
class GameRecords;
class Groups;
class Moderation;
class OwnPuzzles;
class People;
class Players;
class Previews;
class Progress;
class Push;
class Puzzles;
class Results;
class Reviews;
class Router;
class Sessions;
class SiteSettings;
class Staff;
class TournamentLists;
class TournamentRecords;
class Tournaments;

namespace rest {

using OfferedRules = const std::vector<game::Rules>;

void add_account_routes(Router& router, Accounts& accounts, Sessions& sessions,
                        AccountExport& exports);
void add_community_routes(Router& router, Moderation& moderation, Groups& groups);
void add_game_routes(Router& router, Players& players, Results& results, GameRecords& records,
                     Reviews& reviews, OfferedRules& rules);
void add_admin_routes(Router& router, Staff& staff);
void add_people_routes(Router& router, People& people, Progress& progress, Push& push);
void add_puzzle_routes(Router& router, Puzzles& puzzles, OwnPuzzles& own);
void add_site_routes(Router& router, SiteSettings& settings, Previews& previews);
void add_tournament_routes(Router& router, Tournaments& tournaments, TournamentLists& lists,
                           TournamentRecords& records);

}  // namespace rest
}  // namespace sixfold::server
