#pragma once

#include <string>

namespace sixfold::server::db {

/// Whether libpq can read this as a URL or a connection string.
bool is_address(const std::string& address);

/// Whether libpq has taken part of a password for a host, a port or a database, as it does when an
/// @ or a / is not percent-encoded. Its errors would then repeat that part.
bool has_stray_password(const std::string& address);

/// An address taken apart for another program, whose command line every user can read.
struct SplitAddress {
  std::string without_password;
  std::string password;
};

SplitAddress split_address(const std::string& address);

}  // namespace sixfold::server::db
