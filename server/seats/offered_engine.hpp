#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/base/text.hpp"

namespace sixfold::server {

/// An outside engine, as clients know it.
struct OfferedEngine {
  std::string name;
  std::vector<std::string> rules;  ///< The ids of those that it plays.
};

/// Refuses an engine that is not offered, or not for these rules. No name is the built-in engine.
inline Result<void> require_engine(std::span<const OfferedEngine> offered, const std::string& name,
                                   const std::string& rules_id) {
  if (name.empty()) return {};
  const auto engine = std::ranges::find(offered, name, &OfferedEngine::name);
  if (engine == offered.end()) {
    return refuse(ErrorCode::no_such_engine, "this server has no engine " + quote(name));
  }
  if (std::ranges::contains(engine->rules, rules_id)) return {};
  return refuse(ErrorCode::not_allowed, "the engine " + quote(name) + " does not play this game");
}

}  // namespace sixfold::server
