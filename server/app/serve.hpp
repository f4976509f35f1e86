#pragma once

#include "server/app/config.hpp"

namespace sixfold::server {

/// Puts the server together, prints its addresses, and serves until SIGINT or SIGTERM.
void serve(const Config& config);

}  // namespace sixfold::server
