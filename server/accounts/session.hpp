#pragma once

#include <string>

#include "engine-core/table/account.hpp"

namespace sixfold::server {

/// What an API token may do. A browser's session may do all of it, and manage its account too.
struct Scopes {
  bool read = true;  ///< Read the account's own private data.
  bool play = true;  ///< Create tables, sit, seek and move.
  bool chat = true;
};

/// Who is asking, as a cookie or an API token proved.
struct Session {
  Account account;
  std::string token;  ///< The secret that was shown.
  std::string id;     ///< Names this login or API token, and is no secret.
  Scopes scopes;
  bool api_token = false;  ///< Otherwise it is a login, which a cookie holds.
};

}  // namespace sixfold::server
