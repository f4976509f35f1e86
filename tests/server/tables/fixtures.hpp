#pragma once

#include <string>

#include "server/tables/command.hpp"

namespace sixfold::server::fixtures {

inline Account ann() { return {"ann-id", "Ann"}; }
inline Account bob() { return {"bob-id", "Bob"}; }
inline Account eve() { return {"eve-id", "Eve"}; }

/// Ann has the first seat. There is a minute each, and two seconds a move.
inline command::Create new_table(const std::string& rules, const std::string& position = "") {
  return {.setup = {game::find_rules(rules).value(), position},
          .clock = TimeControl{60'000, 2000},
          .seats = {{1, ann()}}};
}

}  // namespace sixfold::server::fixtures
