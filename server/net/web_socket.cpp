#include "server/net/web_socket.hpp"

#include <boost/beast/websocket/stream.hpp>

#include "server/net/coroutine.hpp"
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
constexpr std::size_t kept_buffer_bytes = 368;  ///< Enough for a move, and for its update.
constexpr std::size_t ping_length = 8;
constexpr Millis ping_interval = 10'000;
constexpr Millis pong_timeout = 30'000;

/// Its read, or else the IoThread that has paused it, keeps it alive.
class WebSocket final : public Outbox {
 public:
  WebSocket(const Stream& stream, std::shared_ptr<Reader> reader, std::shared_ptr<void> hold)
      : Outbox(stream),
        framer_(stream),
        reader_(std::move(reader)),
        hold_(std::move(hold)),
        next_ping_(stream.get_executor()) {
    framer_.next_layer().expire_after(pong_timeout);
    framer_.write_buffer_bytes(kept_buffer_bytes);
    framer_.auto_fragment(false);
    framer_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = std::chrono::milliseconds(handshake_time),
        .idle_timeout = websocket::stream_base::none(),
        .keep_alive_pings = false});
    framer_.control_callback([this](websocket::frame_type type, std::string_view payload) {
      if (type == websocket::frame_type::pong) on_pong(payload);
    });
  }

  void close(CloseCode code) override {
    if (!sealed()) close_code_ = code;
    seal();
  }

  void resume_reading() override { read(shared_from_this(), 0); }

  asio::awaitable<void> accept(RawRequest upgrade) {
    framer_.read_message_max(max_message_bytes);
    const auto [error] = co_await framer_.async_accept(upgrade, with_error);
    if (error) co_return reader_->on_close();
    open();
    ping();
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
    if (error) co_return error.message();
    open();
    co_return "";
  }

 private:
  void open() {
    message_.resize(kept_buffer_bytes);
    reader_->on_open(*this);
    resume_reading();
  }

  /// Reads on, after the first `size` bytes of a message.
  void read(std::shared_ptr<Outbox> self, std::size_t size) {
    if (size == message_.size()) message_.resize(2 * size);
    framer_.async_read_some(
        asio::buffer(message_) + size,
        [this, self = std::move(self), size](SystemError error, std::size_t more) mutable {
          if (error) return end();
          if (!framer_.is_message_done()) return read(std::move(self), size + more);
          if (take_message(size + more)) read(std::move(self), 0);
        });
  }

  /// Whether to read on.
  bool take_message(std::size_t size) try {
    if (!framer_.got_text()) close(CloseCode::unsupported_data);
    const bool read_on = sealed() || reader_->on_message({message_.data(), size});
    if (message_.size() > kept_buffer_bytes) message_ = std::vector<char>(kept_buffer_bytes);
    return read_on;
  } catch (const std::exception&) {
    log_failure(std::current_exception());
    end();
    return false;
  }

  void end() {
    drop();
    reader_->on_close();
  }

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
    if (sealed() || !framer_.is_open()) return;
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
    reader_->on_pong(now() - pinged_at_);
  }

  websocket::stream<Stream, false> framer_;
  std::shared_ptr<Reader> reader_;
  std::vector<char> message_;
  std::shared_ptr<void> hold_;
  SteadyTimer next_ping_;
  CloseCode close_code_ = CloseCode::normal;
  std::string ping_;  ///< The payload of the ping that awaits its pong.
  Time pinged_at_ = 0;
};

}  // namespace

asio::awaitable<void> accept_socket(Stream stream, RawRequest upgrade,
                                    std::shared_ptr<Reader> reader, std::shared_ptr<void> hold) {
  const auto socket = std::make_shared<WebSocket>(stream, std::move(reader), std::move(hold));
  co_await socket->accept(std::move(upgrade));
}

asio::awaitable<std::string> request_socket(Stream stream, std::string path, Headers headers,
                                            std::shared_ptr<Reader> reader) {
  const auto socket = std::make_shared<WebSocket>(stream, std::move(reader), nullptr);
  co_return co_await socket->request(std::move(path), std::move(headers));
}

}  // namespace sixfold::server::net
