#pragma once

#include "engine-core/cli/command.hpp"
#include "engine-core/match/player_spec.hpp"

namespace sixfold::cli {

/// Declares --time-ms, --nodes and --depth.
inline void add_limit_options(Command& command, match::Limits& limits) {
  command.number("--time-ms", limits.time_ms, 1, match::max_time_ms,
                 "The time for each search; 1000 if there is no other limit");
  command.number("--nodes", limits.nodes, 1, Command::no_most, "The nodes for each search");
  command.number("--depth", limits.depth, 1, chess::max_search_depth, "The depth of each search");
}

}  // namespace sixfold::cli
