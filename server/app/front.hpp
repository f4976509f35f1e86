#pragma once

#include <memory>

#include "server/app/config.hpp"
#include "server/app/services.hpp"
#include "server/db/pool.hpp"
#include "server/lobby/people.hpp"

namespace sixfold::server {

/// The half of the server that is about people and not tables: accounts, ratings, the HTTP API.
class Front {
 public:
  /// `database` is the address of a database that has been migrated.
  Front(Loop& loop, const Config& config, const std::string& database);
  ~Front();

  People& people();

  /// Joins it to the other half, before any table is restored or any request handled.
  void attach(const Services& services, Relay& relay, db::Pool& pool);

  asio::awaitable<net::Answer> handle(const net::Request& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
