#pragma once

#include <memory>

#include "server/app/config.hpp"
#include "server/app/services.hpp"
#include "server/lobby/people.hpp"

namespace sixfold::server {

class Accounts;
class Online;
class Players;
class Router;
class Sessions;

/// The half of the server that is about people and not tables: accounts, ratings, the HTTP API.
class Front {
 public:
  /// `database` is the address of a database that has been migrated.
  Front(Loop& loop, const Config& config, const std::string& database, Online& online);
  ~Front();

  People& people();

  /// Joins it to the other half, before any table is restored or any request handled.
  Router& attach(const Services& services, Accounts& accounts, Sessions& sessions,
                 Players& players);

  asio::awaitable<net::Answer> handle(const net::Request& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
