#pragma once

#include <memory>
#include <string>

#include "loadtest/target.hpp"

namespace sixfold::load {

/// The baseline: a bare Beast WebSocket server over Asio's TLS that sends each message back. Like
/// Sixfold it has one thread for its sockets. It shares no network code with Sixfold.
class EchoServer {
 public:
  /// Listens on a free loopback port, with a certificate that it keeps in `folder`.
  explicit EchoServer(const std::string& folder);
  ~EchoServer();

  [[nodiscard]] Target target() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::load
