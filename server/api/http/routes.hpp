#pragma once

#include "server/api/services.hpp"
#include "server/http/static_files.hpp"

namespace sixfold::server {

/// Every HTTP address of the server. docs/protocol.md lists them.
class Routes {
 public:
  /// Behind a proxy, X-Forwarded-Proto says whether the browser used TLS.
  Routes(Services services, const StaticFiles& files, bool behind_proxy)
      : services_(std::move(services)), files_(files), behind_proxy_(behind_proxy) {}

  void handle(const net::Request& request, net::Respond respond);

 private:
  void get(const net::Request& request, net::Respond respond);
  void post_session(const net::Request& request, net::Respond respond);
  void open_socket(const net::Request& request, net::Respond respond);
  void get_record(std::string_view id_and_file, net::Respond respond);
  [[nodiscard]] bool is_secure(const net::Request& request) const;

  Services services_;
  const StaticFiles& files_;
  bool behind_proxy_;
};

}  // namespace sixfold::server
