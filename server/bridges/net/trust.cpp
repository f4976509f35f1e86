#include "server/bridges/net/trust.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

namespace sixfold::server::bridges::net {
namespace {

constexpr std::array system_stores{
    "/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch
    "/etc/pki/tls/certs/ca-bundle.crt",    // Fedora, RHEL
    "/etc/ssl/ca-bundle.pem",              // SUSE
    "/etc/ssl/cert.pem",                   // Alpine
    "/etc/ssl/certs",
};

Result<Trust> trust_in(const std::string& path) {
  struct stat found{};
  if (stat(path.c_str(), &found) != 0 || access(path.c_str(), R_OK) != 0) {
    const std::string cause = std::generic_category().message(errno);
    return refuse(ErrorCode::invalid_file,
                  "cannot read the certificates in " + path + ": " + cause);
  }
  return Trust{path, S_ISDIR(found.st_mode)};
}

}  // namespace

Result<Trust> find_trust(const std::string& chosen) {
  if (!chosen.empty()) return trust_in(chosen);
  if (const char* file = secure_getenv("SSL_CERT_FILE"); file && *file) return trust_in(file);
  // OpenSSL takes a list of folders here.
  if (const char* list = secure_getenv("SSL_CERT_DIR"); list && *list) return Trust{list, true};
  for (const char* store : system_stores) {
    if (auto trust = trust_in(store)) return trust;
  }
  return refuse(ErrorCode::invalid_file,
                "this system has no trusted certificates: install its package ca-certificates, or "
                "name a file in SSL_CERT_FILE");
}

}  // namespace sixfold::server::bridges::net
