#include "server/bridges/net/tcp.hpp"

#include <array>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <netinet/tcp.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server::net::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using SystemError = boost::system::error_code;

/// The system probes an idle connection, and so finds a peer that has vanished within this time.
constexpr int vanished_ms = 60'000;
constexpr int probe_seconds = 15;

Endpoint endpoint_of(const tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

struct Link::State : std::enable_shared_from_this<State> {
  explicit State(Loop& loop) : resolver(loop.context()), socket(loop.context()), timer(loop) {}

  void connect(const tcp::resolver::results_type& addresses) {
    asio::async_connect(socket, addresses,
                        [self = shared_from_this()](SystemError error, const auto&) {
                          if (error) return self->end(error.message());
                          if (self->closed) return;
                          self->timer.cancel();
                          self->tune();
                          self->open();
                        });
  }

  void tune() {
    SystemError ignored;
    peer = endpoint_of(socket.remote_endpoint(ignored));
    std::ignore = socket.non_blocking(true, ignored);
    std::ignore = socket.set_option(tcp::socket::keep_alive(true), ignored);
    for (const auto& [option, value] : {std::pair{TCP_NODELAY, 1},
                                        {TCP_KEEPIDLE, probe_seconds},
                                        {TCP_KEEPINTVL, probe_seconds},
                                        {TCP_USER_TIMEOUT, vanished_ms}}) {
      setsockopt(socket.native_handle(), IPPROTO_TCP, option, &value, sizeof value);
    }
  }

  void open() {
    if (closed) return;
    handlers.on_open();
    read();
  }

  void read() {
    if (closed) return;
    socket.async_read_some(asio::buffer(input),
                           [self = shared_from_this()](SystemError error, std::size_t size) {
                             if (error == asio::error::eof)
                               return self->end("the other end closed the connection");
                             if (error) return self->end(error.message());
                             if (!self->closed) self->handlers.on_data({self->input.data(), size});
                             self->read();
                           });
  }

  void end(const std::string& cause) {
    if (closed) return;
    const auto self = shared_from_this();
    close();
    handlers.on_close(cause);
  }

  void close() {
    SystemError ignored;
    closed = true;
    timer.cancel();
    resolver.cancel();
    // Closing with unread input would reset the connection, and the peer could lose our last words.
    if (socket.non_blocking()) {
      decltype(input) unread;
      socket.read_some(asio::buffer(unread), ignored);
    }
    std::ignore = socket.close(ignored);
  }

  tcp::resolver resolver;
  tcp::socket socket;
  Timer timer;
  Handlers handlers;
  Endpoint peer;
  std::array<char, 16'384> input{};
  bool closed = false;
  bool clogged = false;
};

Link::Link(Loop& loop, const Endpoint& endpoint, Millis patience, Handlers handlers)
    : state_(std::make_shared<State>(loop)) {
  state_->handlers = std::move(handlers);
  state_->timer.start(patience, [state = state_.get()] { state->end("no answer"); });
  state_->resolver.async_resolve(
      endpoint.host, std::to_string(endpoint.port), tcp::resolver::numeric_service,
      [state = state_](SystemError error, const tcp::resolver::results_type& addresses) {
        if (error) return state->end(error.message());
        if (!state->closed) state->connect(addresses);
      });
}

Link::~Link() {
  if (state_ && !state_->closed) state_->close();
}

void Link::start(Handlers handlers) {
  state_->handlers = std::move(handlers);
  asio::post(state_->socket.get_executor(), [state = state_] { state->open(); });
}

void Link::send(std::string_view bytes) {
  if (state_->closed || state_->clogged || !state_->socket.non_blocking()) return;
  SystemError error;
  const std::size_t sent = state_->socket.write_some(asio::buffer(bytes), error);
  // Any other error also ends the reading, after what the peer sent last.
  if (sent == bytes.size() || (error && error != asio::error::would_block)) return;
  state_->clogged = true;
  state_->timer.start(0, [state = state_.get()] { state->end("the other end does not read"); });
}

Endpoint Link::peer() const { return state_->peer; }

struct Door::State : std::enable_shared_from_this<State> {
  explicit State(Loop& on) : loop(on), acceptor(on.context()), timer(on) {}

  void accept() {
    const auto link = std::make_shared<Link::State>(loop);
    acceptor.async_accept(link->socket, [weak = weak_from_this(), link](SystemError error) {
      constexpr Millis rest = 100;
      const auto self = weak.lock();
      if (!self) return;
      if (error) return self->timer.start(rest, [state = self.get()] { state->accept(); });
      link->tune();
      self->on_link(Link(link));
      self->accept();
    });
  }

  Loop& loop;
  tcp::acceptor acceptor;
  Timer timer;
  std::function<void(Link)> on_link;
};

Door::Door(Loop& loop, const Endpoint& endpoint, std::function<void(Link)> on_link)
    : state_(std::make_shared<State>(loop)) {
  SystemError invalid;
  const auto address = asio::ip::make_address(endpoint.host, invalid);
  if (invalid) throw SetupError("cannot listen on " + endpoint.host + ": it is not an IP address");
  try {
    state_->acceptor =
        tcp::acceptor(loop.context(), {address, static_cast<asio::ip::port_type>(endpoint.port)});
  } catch (const boost::system::system_error& error) {
    throw SetupError("cannot listen on " + endpoint.text() + ": " + error.code().message());
  }
  state_->on_link = std::move(on_link);
  state_->accept();
}

Endpoint Door::endpoint() const { return endpoint_of(state_->acceptor.local_endpoint()); }

}  // namespace sixfold::server::net::client
