#pragma once

#include <array>
#include <memory>

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "server/runtime/clock.hpp"

namespace boost::asio::ssl {
class context;
}

namespace sixfold::server::net {

namespace asio = boost::asio;
using SystemError = boost::system::error_code;

/// A TCP connection, with or without TLS, as one Asio stream type. Erasing the difference lets
/// Beast's templates compile once, and apart from those of TLS. Copies share the connection.
class Stream {
 public:
  using executor_type = asio::any_io_executor;
  using Done = asio::any_completion_handler<void(SystemError)>;

  /// `tls` is null for plain TCP.
  Stream(asio::ip::tcp::socket socket, asio::ssl::context* tls);

  [[nodiscard]] executor_type get_executor() const;
  [[nodiscard]] bool secure() const;

  /// The other end's address; 0.0.0.0 if it has gone.
  [[nodiscard]] asio::ip::address peer() const;

  /// Closes the connection after this long, unless it is called again.
  void expire_after(Millis delay);

  /// Closes at once. Whatever is waiting on the stream fails.
  void close();

  /// Does the TLS handshake, if there is TLS.
  void handshake(Done done);

  /// Says that nothing more will be sent, and waits until the peer has said the same. Closing
  /// with unread input would reset the connection, and the peer could lose the last reply.
  void finish(Done done);

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(SystemError, std::size_t)>(
        [this](Transferred done, asio::mutable_buffer into) { read(into, std::move(done)); }, token,
        first_of<asio::mutable_buffer, 1>(buffers)[0]);
  }

  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(SystemError, std::size_t)>(
        [this](Transferred done, const Gathered& from) { write(from, std::move(done)); }, token,
        first_of<asio::const_buffer, most_gathered>(buffers));
  }

 private:
  /// Beast writes a response as a buffer per header, and one write should hold them all.
  static constexpr std::size_t most_gathered = 24;
  using Gathered = std::array<asio::const_buffer, most_gathered>;
  using Transferred = asio::any_completion_handler<void(SystemError, std::size_t)>;

  /// The first `count` buffers that are not empty, padded with empty ones.
  template <class Buffer, std::size_t count, class Buffers>
  static std::array<Buffer, count> first_of(const Buffers& buffers) {
    std::array<Buffer, count> found{};
    std::size_t size = 0;
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto it = asio::buffer_sequence_begin(buffers); it != end && size < count; ++it) {
      const Buffer buffer = *it;
      if (buffer.size() > 0) found[size++] = buffer;
    }
    return found;
  }

  void read(asio::mutable_buffer into, Transferred done);
  void write(const Gathered& from, Transferred done);

  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server::net
