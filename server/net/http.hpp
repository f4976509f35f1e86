#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <boost/asio/awaitable.hpp>

#include "server/runtime/loop.hpp"

// HTTP and WebSocket as the rest of the server sees them. All of it happens on the loop, except
// where a member says otherwise.
namespace sixfold::server::net {

/// Bytes that many sockets can send without a copy each.
using SharedText = std::shared_ptr<const std::string>;

inline SharedText share(std::string text) {
  return std::make_shared<const std::string>(std::move(text));
}

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  /// Names the request in the log, and goes back as X-Request-Id. It is the one that a configured
  /// proxy sent in that header, or else random: at most 64 letters, digits and hyphens.
  std::string id;
  std::string method;  ///< A HEAD request arrives as GET, and its body is left out.
  std::string path;    ///< Without the query, and not decoded.
  std::string query;   ///< What follows the question mark, not decoded.
  Headers headers;     ///< Names are in lower case.
  std::string body;
  /// The client, as limits count it: an IPv4 address or an IPv6 /64 network. From a configured
  /// proxy, it is the one that the proxy forwarded; and so is `secure`.
  std::string address;
  bool secure = false;
  /// Of the client's TCP connection, as the kernel or else a configured proxy has measured it.
  Millis round_trip = 0;
  bool from_loopback = false;
  bool wants_socket = false;

  /// The first header with this lower-case name, or "".
  [[nodiscard]] std::string_view header(std::string_view name) const {
    for (const auto& [key, value] : headers) {
      if (key == name) return value;
    }
    return {};
  }
};

struct Response {
  int status = 200;
  Headers headers;
  SharedText body;  ///< Null for none.
};

enum class CloseCode : std::uint16_t {
  normal = 1000,
  unsupported_data = 1003,  ///< A binary message.
  policy_violation = 1008,  ///< Far too many messages.
  service_restart = 1012,   ///< Connect again and resume.
  session_ended = 4001,     ///< The login, or who it stands for, has changed.
};

/// The sending side of a WebSocket. After it has closed, calls do nothing.
class Socket {
 public:
  virtual ~Socket() = default;

  /// Queues a text message. A peer that lets too much pile up is dropped, and can resume. When
  /// one text goes to a crowd, the first 30 sockets get it at once, and the rest between other
  /// work.
  virtual void send(SharedText text) = 0;

  /// Closes after what is queued has been sent.
  virtual void close(CloseCode code) = 0;
};

/// The receiving side of a WebSocket. `on_close` follows `on_open` once, and is never called from
/// within `send` or `close`.
class SocketHandler {
 public:
  virtual ~SocketHandler() = default;

  /// The socket is valid until `on_close`.
  virtual void on_open(Socket& socket) = 0;

  /// An I/O thread calls this one, so it may read only what never changes. It gives what the loop
  /// is to do about the message, which runs before `on_close`, but perhaps after `Socket::close`.
  virtual Task parse(std::string_view text) = 0;

  /// The peer has answered one of the server's pings, in this time.
  virtual void on_pong(Millis round_trip) = 0;
  virtual void on_close() = 0;
};

/// The sending side of a response whose body comes in pieces. After it has closed, calls do
/// nothing.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Queues a piece of the body. A peer that lets too much pile up is dropped.
  virtual void send(SharedText text) = 0;

  /// Ends the body, and the connection, after what is queued has been sent.
  virtual void close() = 0;
};

/// `on_close` follows `on_open` once, when either side has ended the response, and is never called
/// from within `send` or `close`. Neither is called for a HEAD request.
class FeedHandler {
 public:
  virtual ~FeedHandler() = default;

  /// The feed is valid until `on_close`. It may be silent for any time, so send something now and
  /// then: that keeps proxies waiting, and finds a peer that has vanished.
  virtual void on_open(Feed& feed) = 0;
  virtual void on_close() = 0;
};

/// A chunked response with status 200, which proxies are told not to buffer.
struct StreamedResponse {
  Headers headers;
  std::shared_ptr<FeedHandler> handler;
};

/// A response, the handler of the WebSocket that the request asked for, or a streamed response.
using Answer = std::variant<Response, std::shared_ptr<SocketHandler>, StreamedResponse>;

/// The request is valid until it has been answered.
using RequestHandler = std::function<boost::asio::awaitable<Answer>(const Request& request)>;

}  // namespace sixfold::server::net
