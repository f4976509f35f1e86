#include "server/net/stream.hpp"

#include <array>

#include <netinet/tcp.h>

#include "server/net/coroutine.hpp"

namespace sixfold::server::net {

using asio::ip::tcp;

void Stream::State::close() {
  SystemError ignored;
  std::ignore = socket.close(ignored);
}

SystemError Stream::State::health() const {
  return socket.is_open() ? SystemError{} : asio::error::not_connected;
}

bool Stream::State::flush() {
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

std::optional<Stream::Received> Stream::State::decode(asio::mutable_buffer buffer,
                                                      std::size_t size) {
  if (buffer.size() == 0) return Received{};
  if (!tls) return size > 0 ? std::optional(Received{{}, size}) : std::nullopt;

  const std::span bytes(static_cast<char*>(buffer.data()), buffer.size());
  if (size > 0) tls->add_input({bytes.data(), size});
  const std::size_t unsent_before = unsent.size();
  const Tls::Outcome outcome = tls->read(bytes, size);
  // TLS answers some records by itself. A peer that sends them and reads nothing has to go.
  if (unsent.size() > unsent_before && !flush()) close();
  if (outcome == Tls::Outcome::needs_input) return std::nullopt;
  return outcome == Tls::Outcome::done ? Received{health(), size} : Received{asio::error::eof};
}

Stream::Stream(TcpSocket socket, SSL_CTX* tls, Role role)
    : state_(std::make_shared<State>(std::move(socket))) {
  SystemError error;
  std::ignore = state_->socket.set_option(tcp::no_delay(true), error);
  if (state_->socket.non_blocking(true, error)) close();
  if (tls != nullptr) state_->tls.emplace(tls, role, state_->unsent);
}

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

void Stream::never_expire() { state_->deadline.expires_at(SteadyTimer::time_point::max()); }

void Stream::close() { state_->close(); }

asio::awaitable<bool> Stream::handshake() {
  std::array<char, 4096> input;
  for (std::optional<Tls>& tls = state_->tls; tls;) {
    const Tls::Outcome outcome = tls->handshake();
    flush();
    if (outcome == Tls::Outcome::ended) close();
    if (outcome != Tls::Outcome::needs_input) break;
    const auto [error, size] =
        co_await state_->socket.async_read_some(asio::buffer(input), with_error);
    if (error) co_return false;
    tls->add_input({input.data(), size});
  }
  co_return state_->socket.is_open();
}

void Stream::stage(std::string_view bytes) {
  constexpr std::size_t usual_bytes = 496;  // An update and its acknowledgement.
  std::string& staged = state_->tls ? state_->staged : state_->unsent;
  if (staged.empty()) staged.reserve(usual_bytes);
  staged.append(bytes);
}

bool Stream::flush() { return state_->flush(); }

void Stream::flush(Done done) {
  state_->flush();
  if (state_->blocked) return state_->waiting.push_back(std::move(done));
  asio::post(get_executor(), [done = std::move(done), health = state_->health()]() mutable {
    std::move(done)(health);
  });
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

void Stream::report_flush(std::size_t size, Transferred done) {
  flush(
      [size, done = std::move(done)](SystemError error) mutable { std::move(done)(error, size); });
}

}  // namespace sixfold::server::net
