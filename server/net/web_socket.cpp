#include "server/net/web_socket.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/coroutine.hpp"
#include "server/net/outbox.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::net {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

// Beast finds these two by argument-dependent lookup.
void beast_close_socket(Stream& stream) { stream.close(); }

template <class Handler>
void async_teardown(beast::role_type /*role*/, Stream& stream, Handler&& handler) {
  asio::co_spawn(
      stream.get_executor(), stream.finish(),
      [done = Stream::Done(std::forward<Handler>(handler))](
          const std::exception_ptr& /*none*/) mutable { std::move(done)(SystemError()); });
}

namespace {

constexpr std::size_t max_message_bytes = 16 * 1024;
constexpr std::size_t kept_buffer_bytes = 4 * 1024;
constexpr std::size_t ping_length = 8;
constexpr Millis ping_interval = 10'000;
constexpr Millis pong_timeout = 30'000;

class WebSocket final : public Socket, public Outbox {
 public:
  explicit WebSocket(const Stream& stream)
      : Outbox(stream), framer_(stream), next_ping_(stream.get_executor()) {
    framer_.next_layer().expire_after(pong_timeout);
    framer_.auto_fragment(false);
    framer_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = std::chrono::milliseconds(handshake_time),
        .idle_timeout = websocket::stream_base::none(),
        .keep_alive_pings = false});
    framer_.control_callback([this](websocket::frame_type type, std::string_view payload) {
      if (type == websocket::frame_type::pong) on_pong(payload);
    });
  }

  void send(SharedText text) override { push(std::move(text)); }

  [[nodiscard]] Millis round_trip() const override { return round_trip_.value_or(0); }

  void close(CloseCode code) override {
    if (!sealed()) close_code_ = code;
    seal();
  }

  asio::awaitable<bool> accept(RawRequest upgrade) {
    framer_.read_message_max(max_message_bytes);
    if (auto [error] = co_await framer_.async_accept(upgrade, with_error); error) co_return false;
    ping();
    co_return true;
  }

  /// Returns "", or why it failed.
  asio::awaitable<std::string> request(std::string path, Headers headers) {
    framer_.set_option(websocket::stream_base::decorator([headers](websocket::request_type& raw) {
      for (const auto& [name, value] : headers) raw.set(name, value);
    }));
    websocket::response_type response;
    const auto [error] = co_await framer_.async_handshake(response, "", path, with_error);
    if (error == websocket::error::upgrade_declined) {
      co_return "status " + std::to_string(response.result_int());
    }
    stream().never_expire();
    co_return error ? error.message() : "";
  }

  asio::awaitable<void> serve(SocketHandler& handler) {
    handler.on_open(*this);
    try {
      beast::flat_buffer buffer;
      while (!std::get<0>(co_await framer_.async_read(buffer, with_error))) {
        if (!framer_.got_text()) close(CloseCode::unsupported_data);
        if (!sealed()) {
          handler.on_message({static_cast<const char*>(buffer.data().data()), buffer.size()});
        }
        buffer.clear();
        if (buffer.capacity() > kept_buffer_bytes) buffer.shrink_to_fit();
      }
    } catch (const std::exception&) {
      log_failure(std::current_exception());
    }
    drop();
    handler.on_close();
  }

 private:
  // Beast's own replies to control frames are staged whole too, so frames never interleave.
  void frame(std::string_view text) override {
    SystemError ignored;
    if (framer_.is_open()) framer_.write(asio::buffer(text), ignored);
  }

  void finish() override {
    if (!framer_.is_open()) return;
    framer_.async_close(websocket::close_reason(std::to_underlying(close_code_)),
                        [this, self = shared_from_this()](SystemError /*error*/) { drop(); });
  }

  void ping() {
    if (!framer_.is_open()) return;
    pinged_at_ = now();
    ping_ = random_text(ping_length);
    SystemError ignored;
    framer_.ping(websocket::ping_data(ping_.c_str()), ignored);
    wake();
    next_ping_.expires_after(std::chrono::milliseconds(ping_interval));
    next_ping_.async_wait([this, weak = weak_from_this()](SystemError /*error*/) {
      if (!weak.expired()) ping();
    });
  }

  void on_pong(std::string_view payload) {
    if (ping_.empty() || payload != ping_) return;
    ping_.clear();
    stream().expire_after(pong_timeout);
    const Millis sample = now() - pinged_at_;
    round_trip_ = (round_trip_.value_or(sample) + sample) / 2;
  }

  websocket::stream<Stream, false> framer_;
  asio::steady_timer next_ping_;
  CloseCode close_code_ = CloseCode::normal;
  std::string ping_;  ///< The payload of the ping that awaits its pong.
  Time pinged_at_ = 0;
  std::optional<Millis> round_trip_;
};

}  // namespace

asio::awaitable<void> accept_socket(Stream stream, RawRequest upgrade,
                                    std::shared_ptr<SocketHandler> handler,
                                    std::shared_ptr<void> /*hold*/) {
  const auto socket = std::make_shared<WebSocket>(stream);
  const bool accepted = co_await socket->accept(std::move(upgrade));
  if (accepted) co_await socket->serve(*handler);
}

asio::awaitable<std::string> request_socket(Stream stream, std::string path, Headers headers,
                                            std::shared_ptr<SocketHandler> handler) {
  const auto socket = std::make_shared<WebSocket>(stream);
  std::string failure = co_await socket->request(std::move(path), std::move(headers));
  if (failure.empty()) co_await socket->serve(*handler);
  co_return failure;
}

}  // namespace sixfold::server::net
