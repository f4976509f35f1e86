#pragma once

#include <string>

#include "engine-core/match/engine_options.hpp"

// The options that load files. An empty path goes back to the default. Each returns a note on what
// it has loaded, and changes nothing if it refuses.
namespace sixfold::match {

Result<std::string> use_own_book(EngineConfig& config, bool on);
Result<std::string> load_book(EngineConfig& config, const std::string& path);
Result<std::string> load_network(EngineConfig& config, const std::string& path);

/// Colons part the folders. Refuses if no table in them can be probed.
Result<std::string> load_tablebases(EngineConfig& config, const std::string& path);

}  // namespace sixfold::match
