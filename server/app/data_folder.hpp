#pragma once

#include "server/runtime/file.hpp"

namespace sixfold::server {

/// Creates the data folder if need be. Whoever locks the file may run what is in the folder.
File open_data_lock(const std::string& folder);

}  // namespace sixfold::server
