#pragma once

#include <list>

#include "server/http/call.hpp"
#include "server/http/static_files.hpp"

namespace sixfold::server {

/// Every HTTP address of the server: it finds the route, admits the caller and sends the answer.
/// It must outlive the threads of its backend, which may be working for a request.
class Routes {
 public:
  /// `further` are the routes of modules that build on this one.
  Routes(Backend backend, StaticFiles& files, std::span<const Route> further);

  void handle(const net::Request& request, net::Respond respond);

 private:
  Reply answer(const net::Request& request);
  [[nodiscard]] net::Response serve_file(const net::Request& request);

  /// Fills in the call's path parameters. Null if no route has this path.
  const Route* find(Call& call) const;

  Backend backend_;
  StaticFiles& files_;
  std::vector<Route> routes_;
};

}  // namespace sixfold::server
