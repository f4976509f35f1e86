#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "loadtest/tally.hpp"
#include "loadtest/target.hpp"
#include "server/net/http.hpp"
#include "server/runtime/loop.hpp"

namespace sixfold::load {

namespace net = server::net;
using server::Timer;

/// Opens connections from one loop. It takes any certificate, since it reaches only this machine.
class Dialer {
 public:
  struct Reply {
    std::string body;
    std::string cookie;  ///< As a Cookie header would give it back.
    Clock::duration took;
  };
  using OnFailed = std::function<void(const std::string& cause)>;

  explicit Dialer(server::Loop& loop);
  ~Dialer();

  /// Opens the server's WebSocket, after those asked for before: only so many shake hands at once.
  void open_socket(const Target& target, std::string cookie,
                   std::shared_ptr<net::SocketHandler> handler, OnFailed on_failed);

  /// Asks for each path in turn on one connection. A status other than 200 fails, and ends it.
  void request(const Target& target, std::string method, std::vector<std::string> paths,
               std::function<void(Reply)> on_reply, OnFailed on_failed);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::load
