#pragma once

#include <string>
#include <string_view>

namespace sixfold::load {

/// A server on this machine.
struct Target {
  bool secure = false;
  std::string address;  ///< A loopback IP address.
  int port = 0;

  /// As in a Host header.
  [[nodiscard]] std::string host() const;
};

/// Reads a URL such as "https://127.0.0.1:8443". No name is ever looked up. Throws a SetupError
/// for anything but a loopback address or "localhost", with a port.
Target loopback_target(std::string_view url);

/// Throws a SetupError unless the PostgreSQL URL names a socket folder or a loopback address.
void require_local_database(const std::string& url);

}  // namespace sixfold::load
