#pragma once

#include <array>

#include <boost/asio/ip/tcp.hpp>

#include "server/outgoing/site.hpp"
#include "server/runtime/async.hpp"

// Plain TCP for protocols of short messages. An error's message is the cause of the end.
namespace sixfold::server::bridges::net {

class Connection {
 public:
  explicit Connection(Loop& loop);
  ~Connection() { close(""); }

  /// Gives up after `timeout`. A connection that has ended may connect again.
  Awaitable<> connect(outgoing::Endpoint endpoint, Millis timeout);

  asio::awaitable<void> accept(asio::ip::tcp::acceptor& acceptor);

  /// The next bytes, which are valid until the next read.
  Awaitable<std::string_view> read();

  /// The system's buffer is the only queue: a peer that lets it fill up is dropped.
  void send(std::string_view bytes);

  /// Any `connect` or `read`, under way or later, fails with the first cause.
  void close(const std::string& cause);

  [[nodiscard]] bool closed() const { return cause_.has_value(); }
  [[nodiscard]] const outgoing::Endpoint& peer() const { return peer_; }

 private:
  Result<void> check(boost::system::error_code error);
  void tune();

  asio::ip::tcp::resolver resolver_;
  asio::ip::tcp::socket socket_;
  Timer timeout_;
  outgoing::Endpoint peer_;
  std::optional<std::string> cause_;
  std::array<char, 16'384> input_{};
};

/// The host must be an IP address, and port 0 takes any free one. Throws a SetupError.
asio::ip::tcp::acceptor listen(Loop& loop, const outgoing::Endpoint& endpoint);

}  // namespace sixfold::server::bridges::net
