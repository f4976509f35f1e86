#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "server/net/http.hpp"
#include "server/runtime/rate_limiter.hpp"

namespace sixfold::server {

class Chat;
class Hints;
class LobbyFeed;
class Loop;
class Metrics;
class PresenceList;
class Router;
class Seeks;
class Sessions;
class Tables;
class TournamentFeed;
class Turns;

/// This node's WebSockets: their route, their rates, and what all of them are told.
class Sockets {
 public:
  /// What messages call.
  struct Features {
    Sessions& sessions;
    Tables& tables;
    LobbyFeed& lobby;
    Seeks& seeks;
    Chat& chat;
    Hints& hints;
    TournamentFeed& tournaments;
    Turns& turns;
    PresenceList& presence;
  };

  Sockets(Loop& loop, Metrics& metrics, Features features, int rate_scale);

  void add_route(Router& router);

  [[nodiscard]] std::size_t size() const { return open_.size(); }

  /// Says that the database has gone away, or is back.
  void set_available(bool available);

  /// Gives all sockets, and those that come later, the operator's announcement, or takes it back.
  void announce(const std::optional<std::string>& text);

  /// From now on, asks each socket that opens to connect again.
  void stop() { stopped_ = true; }

 private:
  class Client;

  void tell_all(const net::SharedText& text) const;

  Loop& loop_;
  Metrics& metrics_;
  Features features_;
  RateLimiter by_socket_;
  RateLimiter by_account_;
  RateLimiter by_address_;
  std::unordered_set<net::Socket*> open_;
  net::SharedText announcement_;
  bool available_ = true;
  bool stopped_ = false;
};

}  // namespace sixfold::server
