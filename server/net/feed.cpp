#include "server/net/feed.hpp"

#include <array>
#include <format>

#include "server/net/coroutine.hpp"
#include "server/net/outbox.hpp"

namespace sixfold::server::net {
namespace {

/// How long a peer may take over the rest of a body that has been closed.
constexpr Millis closing_time = 120'000;

class ChunkedFeed final : public Feed, public Outbox {
 public:
  ChunkedFeed(Stream stream, bool chunked) : Outbox(std::move(stream)), chunked_(chunked) {}

  asio::awaitable<void> serve(FeedHandler& handler) {
    stream().never_expire();
    wake();
    handler.on_open(*this);
    // Only reading shows that the peer has left.
    std::array<char, 256> discarded{};
    while (!std::get<0>(co_await stream().async_read_some(asio::buffer(discarded), with_error))) {
    }
    drop();
    handler.on_close();
  }

  void send(SharedText text) override {
    // An empty chunk would end the body.
    if (!text->empty()) push(std::move(text));
  }

  void close() override {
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

asio::awaitable<void> serve_feed(Stream stream, StreamedResponse response, unsigned http_version,
                                 bool head_only, std::shared_ptr<void> /*hold*/) {
  const bool chunked = http_version >= 11;  // HTTP/1.0 has no chunks, only the connection's end.
  stream.stage("HTTP/1.1 200 OK\r\nX-Accel-Buffering: no\r\nConnection: close\r\n");
  for (const auto& [name, value] : response.headers)
    stream.stage(std::format("{}: {}\r\n", name, value));
  stream.stage(chunked ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n");
  if (head_only) co_return co_await stream.finish();
  const auto feed = std::make_shared<ChunkedFeed>(std::move(stream), chunked);
  co_await feed->serve(*response.handler);
}

}  // namespace sixfold::server::net
