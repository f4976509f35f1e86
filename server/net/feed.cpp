#include "server/net/feed.hpp"

#include <array>
#include <format>

#include "server/net/coroutine.hpp"

namespace sixfold::server::net {
namespace {

/// How long a peer may take over the rest of a body that has been closed.
constexpr Millis closing_time = 120'000;

class ChunkedFeed final : public Outbox {
 public:
  ChunkedFeed(Stream stream, bool chunked) : Outbox(std::move(stream)), chunked_(chunked) {}

  asio::awaitable<void> serve(Reader& reader) {
    stream().never_expire();
    wake();
    reader.on_open(*this);
    // Only reading shows that the peer has left.
    std::array<char, 256> discarded{};
    while (!std::get<0>(co_await stream().async_read_some(asio::buffer(discarded), with_error))) {
    }
    drop();
    reader.on_close();
  }

  void close(CloseCode /*code*/) override {
    if (!sealed()) stream().expire_after(closing_time);
    seal();
  }

 private:
  void frame(std::string_view text) override {
    stream().stage(chunked_ ? std::format("{:x}\r\n{}\r\n", text.size(), text) : text);
  }

  void finish() override {
    frame("");
    stream().flush([stream = stream()](SystemError /*error*/) mutable { stream.half_close(); });
  }

  bool chunked_;
};

}  // namespace

asio::awaitable<void> serve_feed(Stream stream, Headers headers, std::shared_ptr<Reader> reader,
                                 unsigned http_version, bool head_only,
                                 std::shared_ptr<void> /*hold*/) {
  const bool chunked = http_version >= 11;  // HTTP/1.0 has no chunks, only the connection's end.
  stream.stage("HTTP/1.1 200 OK\r\nX-Accel-Buffering: no\r\nConnection: close\r\n");
  for (const auto& [name, value] : headers) stream.stage(std::format("{}: {}\r\n", name, value));
  stream.stage(chunked ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n");
  if (head_only) {
    reader->on_close();
    co_return co_await stream.finish();
  }
  const auto feed = std::make_shared<ChunkedFeed>(std::move(stream), chunked);
  co_await feed->serve(*reader);
}

}  // namespace sixfold::server::net
