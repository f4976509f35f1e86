#pragma once

#include <string>

namespace sixfold::server::net {

/// The paths of a certificate chain and its private key, both in PEM.
struct CertificateFiles {
  std::string chain;
  std::string key;
};

/// The self-signed certificate in `folder`, for this machine's names and `address`. It is made
/// anew if it is missing, is about to expire or does not cover the address.
CertificateFiles self_signed_certificate(const std::string& folder, const std::string& address);

}  // namespace sixfold::server::net
