#pragma once

#include <string>

namespace sixfold::server {

class Router;

/// Serves the web client in `folder`, which need not exist, at each GET that nothing else takes.
void add_client_files(Router& router, const std::string& folder);

/// Serves the operator's sets of piece images and models, and their list. An empty name gives no
/// sets. A SetupError names a folder without any, or a file that is not fit to be served.
void add_set_files(Router& router, const std::string& pieces, const std::string& models);

/// Throws as `add_set_files` would, and reads no file.
void check_set_files(const std::string& pieces, const std::string& models);

}  // namespace sixfold::server
