#pragma once

#include "server/http/router.hpp"
#include "server/http/set_files.hpp"
#include "server/http/static_files.hpp"

namespace sixfold::server {

/// Serves the web client, and the operator's sets with their list.
void add_file_routes(Router& router, StaticFiles& client, const SetFiles& sets);

}  // namespace sixfold::server
