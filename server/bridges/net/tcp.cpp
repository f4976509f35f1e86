#include "server/bridges/net/tcp.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/redirect_error.hpp>
#include <netinet/tcp.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::net {
namespace {

using asio::ip::tcp;
using SystemError = boost::system::error_code;

/// The system probes an idle connection, and so finds a peer that has vanished within this time.
constexpr int vanished_ms = 60'000;
constexpr int probe_seconds = 15;

}  // namespace

Connection::Connection(Loop& loop)
    : resolver_(loop.context()), socket_(loop.context()), timeout_(loop) {}

Awaitable<> Connection::connect(outgoing::Endpoint endpoint, Millis timeout) {
  cause_.reset();
  timeout_.start(timeout, [this] { close("no answer"); });
  SystemError error;
  const auto addresses =
      co_await resolver_.async_resolve(endpoint.host, std::to_string(endpoint.port),
                                       tcp::resolver::numeric_service, asio::redirect_error(error));
  CO_TRY(check(error));
  co_await asio::async_connect(socket_, addresses, asio::redirect_error(error));
  CO_TRY(check(error));
  timeout_.cancel();
  tune();
  co_return Result<void>();
}

asio::awaitable<void> Connection::accept(tcp::acceptor& acceptor) {
  constexpr Millis rest = 100;
  for (SystemError error;; co_await sleep_for(rest)) {
    co_await acceptor.async_accept(socket_, asio::redirect_error(error));
    if (!error) co_return tune();
  }
}

void Connection::tune() {
  SystemError ignored;
  const tcp::endpoint peer = socket_.remote_endpoint(ignored);
  peer_ = {peer.address().to_string(), peer.port()};
  std::ignore = socket_.non_blocking(true, ignored);
  std::ignore = socket_.set_option(tcp::socket::keep_alive(true), ignored);
  for (const auto& [option, value] : {std::pair{TCP_NODELAY, 1},
                                      {TCP_KEEPIDLE, probe_seconds},
                                      {TCP_KEEPINTVL, probe_seconds},
                                      {TCP_USER_TIMEOUT, vanished_ms}}) {
    setsockopt(socket_.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
  }
}

Awaitable<std::string_view> Connection::read() {
  SystemError error;
  const std::size_t size =
      co_await socket_.async_read_some(asio::buffer(input_), asio::redirect_error(error));
  CO_TRY(check(error));
  co_return std::string_view(input_.data(), size);
}

void Connection::send(std::string_view bytes) {
  if (!socket_.non_blocking()) return;
  SystemError error;
  const std::size_t sent = socket_.write_some(asio::buffer(bytes), error);
  // Any other error also ends the reading, after what the peer sent last.
  if (sent == bytes.size() || (error && error != asio::error::would_block)) return;
  close("the other end does not read");
}

void Connection::close(const std::string& cause) {
  if (!cause_) cause_ = cause;
  timeout_.cancel();
  resolver_.cancel();
  SystemError ignored;
  // Closing with unread input would reset the connection, and the peer could lose our last words.
  if (decltype(input_) unread; socket_.non_blocking())
    socket_.read_some(asio::buffer(unread), ignored);
  std::ignore = socket_.close(ignored);
}

Result<void> Connection::check(SystemError error) {
  if (error) {
    close(error == asio::error::eof ? "the other end closed the connection" : error.message());
  }
  if (cause_) return refuse(ErrorCode::unavailable, *cause_);
  return {};
}

tcp::acceptor listen(Loop& loop, const outgoing::Endpoint& endpoint) {
  SystemError invalid;
  const auto address = asio::ip::make_address(endpoint.host, invalid);
  if (invalid) throw SetupError("cannot listen on " + endpoint.host + ": it is not an IP address");
  try {
    return {loop.context(), {address, static_cast<asio::ip::port_type>(endpoint.port)}};
  } catch (const boost::system::system_error& error) {
    throw SetupError("cannot listen on " + endpoint.text() + ": " + error.code().message());
  }
}

}  // namespace sixfold::server::bridges::net
