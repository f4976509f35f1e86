#include "server/net/stream.hpp"

#include <optional>

#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

namespace sixfold::server::net {

using asio::ip::tcp;

struct Stream::State {
  explicit State(tcp::socket accepted)
      : socket(std::move(accepted)), deadline(socket.get_executor()) {}

  void close() {
    SystemError ignored;
    std::ignore = socket.close(ignored);
  }

  /// Throws away input until it ends.
  static void drain(const std::shared_ptr<State>& state, Done done) {
    state->socket.async_read_some(
        asio::buffer(state->discarded),
        [state, done = std::move(done)](SystemError error, std::size_t) mutable {
          if (error) return std::move(done)(SystemError{});
          drain(state, std::move(done));
        });
  }

  tcp::socket socket;
  std::optional<asio::ssl::stream<tcp::socket&>> tls;
  asio::steady_timer deadline;
  std::array<char, 256> discarded{};
};

Stream::Stream(tcp::socket socket, asio::ssl::context* tls)
    : state_(std::make_shared<State>(std::move(socket))) {
  SystemError ignored;
  std::ignore = state_->socket.set_option(tcp::no_delay(true), ignored);
  if (tls != nullptr) state_->tls.emplace(state_->socket, *tls);
}

Stream::executor_type Stream::get_executor() const { return state_->socket.get_executor(); }

bool Stream::secure() const { return state_->tls.has_value(); }

asio::ip::address Stream::peer() const {
  SystemError ignored;
  return state_->socket.remote_endpoint(ignored).address();
}

void Stream::expire_after(Millis delay) {
  state_->deadline.expires_after(std::chrono::milliseconds(delay));
  state_->deadline.async_wait([weak = std::weak_ptr(state_)](SystemError /*error*/) {
    const auto state = weak.lock();
    if (state && state->deadline.expiry() <= std::chrono::steady_clock::now()) state->close();
  });
}

void Stream::close() { state_->close(); }

void Stream::handshake(Done done) {
  if (state_->tls) {
    state_->tls->async_handshake(asio::ssl::stream_base::server, std::move(done));
  } else {
    asio::post(get_executor(), asio::append(std::move(done), SystemError{}));
  }
}

void Stream::finish(Done done) {
  constexpr Millis patience = 2000;
  expire_after(patience);
  Done half_close = [state = state_, done = std::move(done)](SystemError ignored) mutable {
    std::ignore = state->socket.shutdown(tcp::socket::shutdown_send, ignored);
    State::drain(state, std::move(done));
  };
  if (state_->tls) {
    state_->tls->async_shutdown(std::move(half_close));
  } else {
    std::move(half_close)(SystemError{});
  }
}

void Stream::read(asio::mutable_buffer into, Transferred done) {
  if (state_->tls) {
    state_->tls->async_read_some(into, std::move(done));
  } else {
    state_->socket.async_read_some(into, std::move(done));
  }
}

void Stream::write(const Gathered& from, Transferred done) {
  if (state_->tls) {
    state_->tls->async_write_some(from, std::move(done));
  } else {
    state_->socket.async_write_some(from, std::move(done));
  }
}

}  // namespace sixfold::server::net
