#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine-core/base/error.hpp"

namespace sixfold::server {

/// An outside engine, as clients know it.
struct OfferedEngine {
  std::string name;
  std::vector<std::string> rules;  ///< The ids of those that it plays.
};

/// Refuses an engine that is not offered, or not for these rules. No name is the built-in engine.
Result<void> require_engine(std::span<const OfferedEngine> offered, const std::string& name,
                            const std::string& rules_id);

}  // namespace sixfold::server
