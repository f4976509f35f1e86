#pragma once

#include <string>

#include "server/app/config.hpp"

namespace sixfold::server {

/// The value of an environment variable; "" if it is not set.
std::string variable(const std::string& name);

/// Applies each SIXFOLD_<KEY> that is set and not empty. Throws a SetupError that names a variable
/// with a bad value, or one that starts like a section's settings and is none of them.
void read_environment(Config& config);

}  // namespace sixfold::server
