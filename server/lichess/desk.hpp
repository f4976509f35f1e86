#pragma once

#include "server/accounts/online.hpp"
#include "server/http/call.hpp"

// The routes for programs: Lichess's Bot and Board API, and analysis. docs/bots.md describes them.
namespace sixfold::server::bots {

/// What these routes need besides the Backend.
struct Desk {
  Loop& loop;
  Online& online;
  int max_analyses = 0;
  int analyses = 0;  ///< Those that are under way.
};

std::span<const Route> analysis_routes();
std::span<const Route> challenge_routes();
std::span<const Route> play_routes();
std::span<const Route> user_routes();

inline std::vector<Route> all_routes() {
  std::vector<Route> routes;
  for (const auto some : {analysis_routes(), challenge_routes(), play_routes(), user_routes()}) {
    routes.append_range(some);
  }
  return routes;
}

}  // namespace sixfold::server::bots
