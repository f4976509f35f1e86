#include "server/net/connection.hpp"

#include <algorithm>
#include <deque>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::net {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

// Beast finds these two by argument-dependent lookup.
void beast_close_socket(Stream& stream) { stream.close(); }

template <class Handler>
void async_teardown(beast::role_type /*role*/, Stream& stream, Handler&& handler) {
  stream.finish(std::forward<Handler>(handler));
}

namespace {

constexpr std::uint32_t max_header_bytes = 16 * 1024;
constexpr std::size_t max_body_bytes = 16 * 1024;
constexpr std::size_t max_message_bytes = 16 * 1024;
constexpr std::size_t max_queued_bytes = 4 * 1024 * 1024;
constexpr std::size_t ping_length = 8;
constexpr Millis handshake_time = 10'000;
constexpr Millis request_time = 30'000;
constexpr Millis response_time = 120'000;
constexpr Millis ping_interval = 10'000;
constexpr Millis pong_patience = 30'000;

constexpr auto with_error = asio::as_tuple(asio::use_awaitable);
using RawRequest = http::request<http::string_body>;

void log_failure(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    log::error("connection failed", {{"cause", error.what()}});
  }
}

class WebSocket final : public Socket {
 public:
  explicit WebSocket(Stream stream) : stream_(std::move(stream)), wake_(stream_.get_executor()) {
    stream_.next_layer().expire_after(pong_patience);
    stream_.read_message_max(max_message_bytes);
    stream_.auto_fragment(false);
    stream_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = std::chrono::milliseconds(handshake_time),
        .idle_timeout = websocket::stream_base::none(),
        .keep_alive_pings = false});
    stream_.control_callback([this](websocket::frame_type type, std::string_view payload) {
      if (type == websocket::frame_type::pong) on_pong(payload);
    });
  }

  void send(SharedText text) override {
    if (close_code_ || ended_) return;
    if (queued_bytes_ > max_queued_bytes) return end();
    queued_bytes_ += text->size();
    outbox_.push_back(std::move(text));
    wake_.cancel();
  }

  [[nodiscard]] Millis round_trip() const override { return round_trip_.value_or(0); }

  void close(CloseCode code) override {
    close_code_ = close_code_.value_or(code);
    wake_.cancel();
  }

  static asio::awaitable<void> run(std::shared_ptr<WebSocket> self, RawRequest upgrade,
                                   std::shared_ptr<SocketHandler> handler,
                                   Admission::Ticket /*ticket*/) {
    if (auto [error] = co_await self->stream_.async_accept(upgrade, with_error); error) co_return;
    upgrade = {};
    asio::co_spawn(self->stream_.get_executor(), write_messages(self), log_failure);
    handler->on_open(*self);
    try {
      co_await self->read_messages(*handler);
    } catch (const std::exception&) {
      log_failure(std::current_exception());
    }
    self->end();
    handler->on_close();
  }

 private:
  asio::awaitable<void> read_messages(SocketHandler& handler) {
    beast::flat_buffer buffer;
    while (!std::get<0>(co_await stream_.async_read(buffer, with_error))) {
      if (!stream_.got_text()) close(CloseCode::unsupported_data);
      if (!close_code_) {
        handler.on_message({static_cast<const char*>(buffer.data().data()), buffer.size()});
      }
      buffer.clear();
    }
  }

  static asio::awaitable<void> write_messages(std::shared_ptr<WebSocket> self) {
    while (!self->ended_) {
      if (now() >= self->pinged_at_ + ping_interval) {
        self->pinged_at_ = now();
        self->ping_ = random_text(ping_length);
        const websocket::ping_data payload(self->ping_.c_str());
        if (auto [error] = co_await self->stream_.async_ping(payload, with_error); error)
          self->end();
      } else if (!self->outbox_.empty()) {
        const SharedText text = std::move(self->outbox_.front());
        self->outbox_.pop_front();
        self->queued_bytes_ -= text->size();
        auto [error, size] = co_await self->stream_.async_write(asio::buffer(*text), with_error);
        if (error) self->end();
      } else if (self->close_code_) {
        const websocket::close_reason reason(std::to_underlying(*self->close_code_));
        co_await self->stream_.async_close(reason, with_error);
        self->end();
      } else {
        self->wake_.expires_after(
            std::chrono::milliseconds(self->pinged_at_ + ping_interval - now()));
        co_await self->wake_.async_wait(with_error);
      }
    }
  }

  void on_pong(std::string_view payload) {
    if (ping_.empty() || payload != ping_) return;
    ping_.clear();
    stream_.next_layer().expire_after(pong_patience);
    const Millis sample = now() - pinged_at_;
    round_trip_ = (round_trip_.value_or(sample) + sample) / 2;
  }

  /// Makes both coroutines return.
  void end() {
    ended_ = true;
    stream_.next_layer().close();
    wake_.cancel();
  }

  websocket::stream<Stream, false> stream_;
  asio::steady_timer wake_;  ///< Wakes the writer for a ping or, when cancelled, for a message.
  std::deque<SharedText> outbox_;
  std::size_t queued_bytes_ = 0;
  std::optional<CloseCode> close_code_;
  std::string ping_;  ///< The payload of the ping that awaits its pong.
  Time pinged_at_ = 0;
  std::optional<Millis> round_trip_;
  bool ended_ = false;
};

std::string request_id(std::string_view offered) {
  constexpr std::size_t longest = 64;
  constexpr std::size_t own_length = 16;
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-'; };
  const bool usable =
      !offered.empty() && offered.size() <= longest && std::ranges::all_of(offered, plain);
  return usable ? std::string(offered) : random_text(own_length);
}

Request to_request(const RawRequest& raw, const Stream& stream, const Admission& admission) {
  const std::string_view target = raw.target();
  Request request{
      .method = raw.method() == http::verb::head ? "GET" : raw.method_string(),
      .path = std::string(target.substr(0, target.find('?'))),
      .query = std::string(target.contains('?') ? target.substr(target.find('?') + 1) : ""),
      .body = raw.body(),
      .secure = stream.secure(),
      .from_loopback = stream.peer().is_loopback(),
      .wants_socket = websocket::is_upgrade(raw)};
  std::string_view forwarded;
  for (const auto& field : raw) {
    std::string name = field.name_string();
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (name == "x-forwarded-for") forwarded = field.value();
    request.headers.emplace_back(std::move(name), field.value());
  }
  const std::string peer = stream.peer().to_string();
  request.id = request_id(admission.is_proxy(peer) ? request.header("x-request-id") : "");
  request.address = admission.client_address(peer, forwarded);
  if (admission.is_proxy(peer) && !forwarded.empty()) {
    request.secure = request.header("x-forwarded-proto") == "https";
    request.from_loopback = false;
  }
  return request;
}

/// In the form of the API's own errors. Both texts are fixed, and need no escaping.
Response refuse(int status, const std::string& code, const std::string& message) {
  return {status,
          {{"Content-Type", "application/json"}},
          share(R"({"code":")" + code + R"(","message":")" + message + "\"}\n")};
}

/// The response to a request that could not be read; none if the peer merely left.
std::optional<Response> refusal_for(SystemError error) {
  if (error == http::error::header_limit)
    return refuse(431, "too-large", "the headers are too large");
  if (error == http::error::body_limit) return refuse(413, "too-large", "the body is too large");
  if (error == http::error::end_of_stream || error == http::error::partial_message ||
      error.category() != make_error_code(http::error::bad_method).category()) {
    return std::nullopt;
  }
  return refuse(400, "malformed-request", "this is not an HTTP request");
}

asio::awaitable<Answer> ask(const RequestHandler& handler, const Request& request) {
  co_return co_await asio::async_initiate<const asio::use_awaitable_t<>&, void(Answer)>(
      [&](auto resume) {
        handler(request, [resume = std::move(resume)](Answer answer) mutable {
          const auto executor = asio::get_associated_executor(resume);
          asio::post(executor, asio::append(std::move(resume), std::move(answer)));
        });
      },
      asio::use_awaitable);
}

/// Returns whether the connection can take another request.
asio::awaitable<bool> respond(Stream& stream, Response response, bool keep_alive, bool head) {
  http::response<http::span_body<const char>> raw;
  raw.result(response.status);
  for (const auto& [name, value] : response.headers) raw.insert(name, value);
  if (response.body) {
    raw.content_length(response.body->size());
    if (!head) raw.body() = {response.body->data(), response.body->size()};
  }
  raw.keep_alive(keep_alive);
  stream.expire_after(response_time);
  const auto [error, size] = co_await http::async_write(stream, raw, with_error);
  co_return keep_alive && !error;
}

/// Awaits one of the stream's own operations.
asio::awaitable<bool> succeeds(Stream& stream, void (Stream::*operation)(Stream::Done)) {
  const auto [error] = co_await asio::async_initiate<decltype(with_error), void(SystemError)>(
      [&](Stream::Done done) { (stream.*operation)(std::move(done)); }, with_error);
  co_return !error;
}

asio::awaitable<void> serve_requests(Stream stream, std::shared_ptr<Admission> admission,
                                     RequestHandler handler) {
  using enum Admission::Ticket::Verdict;
  // A proxy's connections belong to many clients, and each request says to which.
  const std::string peer = stream.peer().to_string();
  const bool proxied = admission->is_proxy(peer);
  auto ticket =
      proxied ? Admission::Ticket{} : admission->admit(admission->client_address(peer, ""));
  if (ticket.verdict == flood) co_return;

  stream.expire_after(handshake_time);
  if (!co_await succeeds(stream, &Stream::handshake)) co_return;

  beast::flat_buffer buffer;
  for (bool more = true; more;) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(max_header_bytes);
    parser.body_limit(max_body_bytes);
    stream.expire_after(request_time);
    if (auto [error, size] = co_await http::async_read(stream, buffer, parser, with_error); error) {
      if (auto refusal = refusal_for(error)) co_await respond(stream, *refusal, false, false);
      break;
    }

    const RawRequest& raw = parser.get();
    const Request request = to_request(raw, stream, *admission);
    if (proxied) ticket = admission->admit(request.address);
    if (ticket.verdict != admitted) {
      co_await respond(stream,
                       refuse(429, "limit-reached", "your address has too many connections"), false,
                       false);
      break;
    }
    Answer answer = co_await ask(handler, request);
    if (auto* socket_handler = std::get_if<std::shared_ptr<SocketHandler>>(&answer)) {
      const auto socket = std::make_shared<WebSocket>(stream);
      asio::co_spawn(stream.get_executor(),
                     WebSocket::run(socket, parser.release(), std::move(*socket_handler), ticket),
                     log_failure);
      co_return;
    }
    more = co_await respond(stream, std::get<Response>(std::move(answer)), raw.keep_alive(),
                            raw.method() == http::verb::head);
  }
  co_await succeeds(stream, &Stream::finish);
}

}  // namespace

void serve(Stream stream, std::shared_ptr<Admission> admission, RequestHandler handler) {
  const auto executor = stream.get_executor();
  asio::co_spawn(executor,
                 serve_requests(std::move(stream), std::move(admission), std::move(handler)),
                 log_failure);
}

}  // namespace sixfold::server::net
