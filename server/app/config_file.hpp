#pragma once

#include <string>

#include "server/app/config.hpp"

namespace sixfold::server {

/// Applies a TOML file, whose relative paths start at its own folder. A SetupError names the line
/// of a bad value or an unknown key.
void read_config_file(const std::string& path, Config& config);

}  // namespace sixfold::server
