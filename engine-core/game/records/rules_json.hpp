#pragma once

#include "engine-core/game/records/json.hpp"
#include "engine-core/game/rules.hpp"

// A rules file as a JSON value, which is how a game file holds one.
namespace sixfold::records {

Result<game::Rules> rules_from_json(const json::value& file);
json::value rules_to_json(const game::Rules& rules);

}  // namespace sixfold::records
