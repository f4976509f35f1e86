#pragma once

#include "server/accounts/sessions.hpp"
#include "server/api/services.hpp"
#include "server/http/static_files.hpp"

namespace sixfold::server {

/// Every HTTP address of the server. docs/protocol.md lists them.
class Routes {
 public:
  Routes(const Services& services, Sessions& sessions, const StaticFiles& files)
      : services_(services), sessions_(sessions), files_(files) {}

  void handle(const net::Request& request, net::Respond respond);

 private:
  void get(const net::Request& request, net::Respond respond);
  void post_session(const net::Request& request, net::Respond respond);
  void open_socket(const net::Request& request, net::Respond respond);
  void get_record(std::string_view id_and_file, net::Respond respond);

  const Services& services_;
  Sessions& sessions_;
  const StaticFiles& files_;
};

}  // namespace sixfold::server
