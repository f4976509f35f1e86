#pragma once

#include <memory>

#include <openssl/types.h>

#include "server/net/certificate.hpp"

namespace sixfold::server::net {

/// The server's TLS settings, with this certificate. Throws a SetupError if it is unusable.
std::shared_ptr<SSL_CTX> server_context(const CertificateFiles& files);

}  // namespace sixfold::server::net
