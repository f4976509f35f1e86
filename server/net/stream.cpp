#include "server/net/stream.hpp"

#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <netinet/tcp.h>

#include "server/net/coroutine.hpp"

namespace sixfold::server::net {

using asio::ip::tcp;

struct Stream::State : std::enable_shared_from_this<State> {
  explicit State(tcp::socket connected)
      : socket(std::move(connected)), deadline(socket.get_executor()) {}

  void close() {
    SystemError ignored;
    std::ignore = socket.close(ignored);
  }

  /// Calls `done` from the loop, as Asio's rules require, and not from within its own start.
  template <class Handler, class... Results>
  void complete(Handler done, Results... results) {
    asio::post(socket.get_executor(),
               [done = std::move(done), results...]() mutable { std::move(done)(results...); });
  }

  [[nodiscard]] SystemError health() const {
    return socket.is_open() ? SystemError{} : asio::error::not_connected;
  }

  bool flush() {
    if (!staged.empty() && !tls->write(std::exchange(staged, {}))) close();
    if (blocked) return false;
    SystemError error;
    if (!unsent.empty()) unsent.erase(0, socket.write_some(asio::buffer(unsent), error));
    if (error && error != asio::error::would_block) close();
    if (unsent.empty() || !socket.is_open()) {
      std::string().swap(unsent);  // An idle connection holds no buffer.
      return socket.is_open();
    }
    blocked = true;
    socket.async_wait(tcp::socket::wait_write, [self = shared_from_this()](SystemError /*error*/) {
      self->blocked = false;
      self->flush();
      if (self->blocked) return;
      for (Done& done : std::exchange(self->waiting, {})) std::move(done)(self->health());
    });
    return false;
  }

  /// `waited` says that the call comes from the loop, so that `done` need not go through it again.
  void read_tls(asio::mutable_buffer into, Transferred done, bool waited) {
    const std::size_t unsent_before = unsent.size();
    std::size_t size = 0;
    const Tls::Outcome outcome = tls->read({static_cast<char*>(into.data()), into.size()}, size);
    // TLS answers some records by itself. A peer that sends them and reads nothing has to go.
    if (unsent.size() > unsent_before && !flush()) close();
    if (outcome == Tls::Outcome::needs_input) {
      auto read_on = [self = shared_from_this(), into, done = std::move(done)](
                         SystemError error, std::size_t received) mutable {
        if (error) return std::move(done)(error, 0);
        self->tls->add_input(received);
        self->read_tls(into, std::move(done), true);
      };
      return socket.async_read_some(asio::buffer(tls->input_space()), std::move(read_on));
    }
    const SystemError error = outcome == Tls::Outcome::done ? health() : asio::error::eof;
    if (waited) return std::move(done)(error, size);
    complete(std::move(done), error, size);
  }

  tcp::socket socket;
  asio::steady_timer deadline;
  std::string staged;  ///< Yet to be encrypted. Always empty without TLS.
  std::string unsent;  ///< As it goes on the wire.
  std::unique_ptr<Tls> tls;
  bool blocked = false;       ///< The kernel takes no more for now.
  std::vector<Done> waiting;  ///< For that to end.
};

Stream::Stream(tcp::socket socket, SSL_CTX* tls, Role role)
    : state_(std::make_shared<State>(std::move(socket))) {
  SystemError error;
  std::ignore = state_->socket.set_option(tcp::no_delay(true), error);
  if (state_->socket.non_blocking(true, error)) close();
  if (tls != nullptr) state_->tls = std::make_unique<Tls>(tls, role, state_->unsent);
}

Stream::executor_type Stream::get_executor() const { return state_->socket.get_executor(); }

bool Stream::secure() const { return state_->tls != nullptr; }

asio::ip::address Stream::peer() const {
  SystemError ignored;
  return state_->socket.remote_endpoint(ignored).address();
}

std::chrono::microseconds Stream::round_trip() const {
  tcp_info info{};
  socklen_t size = sizeof info;
  getsockopt(state_->socket.native_handle(), IPPROTO_TCP, TCP_INFO, &info, &size);
  return std::chrono::microseconds(info.tcpi_rtt);
}

void Stream::expire_after(Millis delay) {
  state_->deadline.expires_after(std::chrono::milliseconds(delay));
  state_->deadline.async_wait([weak = std::weak_ptr(state_)](SystemError /*error*/) {
    const auto state = weak.lock();
    if (state && state->deadline.expiry() <= std::chrono::steady_clock::now()) state->close();
  });
}

void Stream::never_expire() { state_->deadline.expires_at(asio::steady_timer::time_point::max()); }

void Stream::close() { state_->close(); }

asio::awaitable<bool> Stream::handshake() {
  while (Tls* tls = state_->tls.get()) {
    const Tls::Outcome outcome = tls->handshake();
    flush();
    if (outcome == Tls::Outcome::ended) close();
    if (outcome != Tls::Outcome::needs_input) break;
    const auto [error, size] =
        co_await state_->socket.async_read_some(asio::buffer(tls->input_space()), with_error);
    if (error) co_return false;
    tls->add_input(size);
  }
  co_return state_->socket.is_open();
}

void Stream::stage(std::string_view bytes) {
  (state_->tls ? state_->staged : state_->unsent).append(bytes);
}

bool Stream::flush() { return state_->flush(); }

void Stream::flush(Done done) {
  state_->flush();
  if (state_->blocked) return state_->waiting.push_back(std::move(done));
  state_->complete(std::move(done), state_->health());
}

void Stream::half_close() {
  constexpr Millis linger_time = 2000;
  expire_after(linger_time);
  if (flush() && state_->tls) state_->tls->shut_down();
  flush([state = state_](SystemError ignored) {
    std::ignore = state->socket.shutdown(tcp::socket::shutdown_send, ignored);
  });
}

asio::awaitable<void> Stream::finish() {
  half_close();
  const auto state = state_;
  std::array<char, 256> discarded{};
  while (
      !std::get<0>(co_await state->socket.async_read_some(asio::buffer(discarded), with_error))) {
  }
}

void Stream::read(asio::mutable_buffer into, Transferred done) {
  if (state_->tls && into.size() > 0) return state_->read_tls(into, std::move(done), false);
  state_->socket.async_read_some(into, std::move(done));
}

void Stream::report_flush(std::size_t size, Transferred done) {
  flush(
      [size, done = std::move(done)](SystemError error) mutable { std::move(done)(error, size); });
}

}  // namespace sixfold::server::net
