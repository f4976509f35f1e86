#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <boost/asio/any_completion_handler.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/compose.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/tls.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server::net {

namespace asio = boost::asio;
using SystemError = boost::system::error_code;

/// Asio's default executor erases its type, and each read would pay for that.
using Executor = asio::io_context::executor_type;
using TcpSocket = asio::ip::tcp::socket::rebind_executor<Executor>::other;
using SteadyTimer = asio::steady_timer::rebind_executor<Executor>::other;

/// A TCP connection, with or without TLS, as one Asio stream type. Erasing the difference lets
/// Beast's templates compile once. Copies share the connection, and one must outlive each read.
///
/// Output is first staged and then flushed, so that many messages share one TLS record and one
/// system call. Whoever stages must bound it, by staging no more until a flush is complete.
class Stream {
 public:
  using executor_type = Executor;
  using Done = asio::any_completion_handler<void(SystemError)>;

  /// How much is worth staging before a flush.
  static constexpr std::size_t batch_bytes = 64 * 1024;

  /// `tls` is null for plain TCP.
  Stream(TcpSocket socket, SSL_CTX* tls, Role role);

  [[nodiscard]] executor_type get_executor() const { return state_->socket.get_executor(); }

  /// Null for plain TCP.
  [[nodiscard]] SSL* tls() const { return state_->tls ? state_->tls->native_handle() : nullptr; }

  /// The other end's address; 0.0.0.0 if it has gone.
  [[nodiscard]] asio::ip::address peer() const;

  /// The kernel's smoothed estimate, from the peer's acknowledgements; 0 if the peer has gone.
  [[nodiscard]] std::chrono::microseconds round_trip() const;

  /// Closes the connection after this long, unless it is called again.
  void expire_after(Millis delay);
  void never_expire();

  /// Closes at once. Whatever is waiting on the stream fails.
  void close();

  /// Does the TLS handshake, if there is TLS. False if it fails.
  asio::awaitable<bool> handshake();

  void stage(std::string_view bytes);

  /// Sends what is staged. False if some has to wait for the peer, or the connection has failed.
  bool flush();

  /// Flushes, and calls `done` later, once all has gone or never will.
  void flush(Done done);

  /// Flushes and says that nothing more will be sent. The peer has a moment to say the same.
  void half_close();

  /// Half-closes, and waits for the peer. Closing with unread input would reset the connection,
  /// and the peer could lose the last reply.
  asio::awaitable<void> finish();

  template <class Buffers, class Token>
  auto async_read_some(const Buffers& buffers, Token&& token) {
    return asio::async_compose<Token, void(SystemError, std::size_t)>(
        Read{state_.get(), first_of(buffers)}, token, get_executor());
  }

  template <class Buffers, class Token>
  auto async_write_some(const Buffers& buffers, Token&& token) {
    return asio::async_initiate<Token, void(SystemError, std::size_t)>(
        [this](Transferred done, const Buffers& from) {
          report_flush(write_some(from), std::move(done));
        },
        token, buffers);
  }

  /// Beast's blocking writes only stage, and so never block.
  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    std::size_t size = 0;
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto it = asio::buffer_sequence_begin(buffers); it != end && size < batch_bytes; ++it) {
      const auto part = asio::buffer(asio::const_buffer(*it), batch_bytes - size);
      stage({static_cast<const char*>(part.data()), part.size()});
      size += part.size();
    }
    return size;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, SystemError& error) {
    error = {};
    return write_some(buffers);
  }

  /// Beast wants these declared beside `write_some`. Nothing may block, so a call does not link.
  template <class Buffers, class... Error>
  std::size_t read_some(const Buffers& buffers, Error&... error);

 private:
  using Transferred = asio::any_completion_handler<void(SystemError, std::size_t)>;

  struct Received {
    SystemError error;
    std::size_t size = 0;
  };

  struct State : std::enable_shared_from_this<State> {
    explicit State(TcpSocket connected)
        : socket(std::move(connected)), deadline(socket.get_executor()) {}

    void close();
    [[nodiscard]] SystemError health() const;
    bool flush();

    /// Makes text of the bytes that the socket has just put in `buffer`, and of any that came
    /// before, in that same buffer. Empty if there is none yet.
    std::optional<Received> decode(asio::mutable_buffer buffer, std::size_t size);

    TcpSocket socket;
    std::string staged;    ///< Yet to be encrypted. Always empty without TLS.
    std::string unsent;    ///< As it goes on the wire.
    bool blocked = false;  ///< The kernel takes no more for now.
    std::optional<Tls> tls;
    std::vector<Done> waiting;  ///< For the kernel to take more.
    SteadyTimer deadline;
  };

  /// The steps of `async_read_some`.
  struct Read {
    State* state = nullptr;
    asio::mutable_buffer buffer;

    void operator()(auto& self) const {
      const auto ready = state->decode(buffer, 0);
      if (!ready) return state->socket.async_read_some(buffer, std::move(self));
      // Asio's rules forbid an operation to complete within its own start.
      asio::post(state->socket.get_executor(), [self = std::move(self), ready = *ready]() mutable {
        self.complete(ready.error, ready.size);
      });
    }

    void operator()(auto& self, SystemError error, std::size_t size) const {
      const auto ready = error ? Received{error} : state->decode(buffer, size);
      if (!ready) return state->socket.async_read_some(buffer, std::move(self));
      self.complete(ready->error, ready->size);
    }
  };

  /// The first buffer that is not empty.
  template <class Buffers>
  static asio::mutable_buffer first_of(const Buffers& buffers) {
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto it = asio::buffer_sequence_begin(buffers); it != end; ++it) {
      if (const asio::mutable_buffer buffer = *it; buffer.size() > 0) return buffer;
    }
    return {};
  }

  void report_flush(std::size_t size, Transferred done);

  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server::net
