#pragma once

#include <string>

namespace sixfold::server {

/// Names a login or an API token, and is no secret.
struct SessionKey {
  std::string account_id;
  std::string id;
};

}  // namespace sixfold::server
