#pragma once

#include <string>

#include "engine-core/base/error.hpp"

namespace sixfold::server::bridges::net {

/// The certificates that vouch for a site.
struct Trust {
  std::string path;
  bool folder = false;
};

/// `chosen`, unless it is empty; else SSL_CERT_FILE, SSL_CERT_DIR or the system's store. The store
/// that OpenSSL was built with lies in the toolchain, which an installed program does not have.
Result<Trust> find_trust(const std::string& chosen);

}  // namespace sixfold::server::bridges::net
