#pragma once

#include "server/app/config.hpp"

namespace sixfold::server {

/// Puts the server together, prints its addresses, and serves until SIGINT or SIGTERM.
void serve(const Config& config);

/// What --check-config tries beyond `check`: the folders, the certificate's end, an outside
/// database and the AI. It changes nothing and takes no port. Throws a SetupError.
void preflight(const Config& config);

}  // namespace sixfold::server
