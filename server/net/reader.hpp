#pragma once

#include <string_view>

#include "server/net/outbox.hpp"

namespace sixfold::server::net {

/// Hears a WebSocket or a streamed response, on that connection's own thread.
class Reader {
 public:
  virtual ~Reader() = default;

  /// The outbox is valid until `on_close`.
  virtual void on_open(Outbox& outbox) = 0;

  /// False pauses the reading until `Outbox::resume_reading`.
  virtual bool on_message(std::string_view /*text*/) { return true; }

  /// The peer has answered one of the server's pings.
  virtual void on_pong(Millis /*round_trip*/) {}

  /// The last call, and never from within one of the outbox's. On the server's side it also comes
  /// if the connection never opens.
  virtual void on_close() = 0;
};

}  // namespace sixfold::server::net
