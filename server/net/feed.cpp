#include "server/net/feed.hpp"

#include <array>
#include <charconv>

#include "server/net/outbox.hpp"

namespace sixfold::server::net {
namespace {

/// How long a peer may take over the rest of a body that has been closed.
constexpr Millis closing_time = 120'000;

class ChunkedFeed final : public Feed, public Outbox {
 public:
  ChunkedFeed(Stream stream, bool chunked, std::shared_ptr<FeedHandler> handler,
              std::shared_ptr<void> hold)
      : Outbox(std::move(stream)),
        chunked_(chunked),
        handler_(std::move(handler)),
        hold_(std::move(hold)) {}

  void open() {
    stream().never_expire();
    wake();
    await_departure();
    handler_->on_open(*this);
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
  void await_departure() {
    stream().async_read_some(
        asio::buffer(discarded_),
        [this, self = shared_from_this()](SystemError error, std::size_t /*size*/) {
          if (!error) return await_departure();
          drop();
          std::exchange(handler_, nullptr)->on_close();
        });
  }

  void frame(std::string_view text) override {
    if (!chunked_) return stream().stage(text);
    std::array<char, 2 * sizeof(std::size_t)> digits{};
    const auto written = std::to_chars(digits.begin(), digits.end(), text.size(), 16);
    stream().stage({digits.begin(), written.ptr});
    stream().stage("\r\n");
    stream().stage(text);
    stream().stage("\r\n");
  }

  void finish() override {
    frame("");
    stream().flush([stream = stream()](SystemError /*error*/) mutable { stream.half_close(); });
  }

  bool chunked_;
  std::shared_ptr<FeedHandler> handler_;
  std::shared_ptr<void> hold_;
  std::array<char, 256> discarded_{};
};

}  // namespace

void open_feed(Stream stream, bool chunked, std::shared_ptr<FeedHandler> handler,
               std::shared_ptr<void> hold) {
  std::make_shared<ChunkedFeed>(std::move(stream), chunked, std::move(handler), std::move(hold))
      ->open();
}

}  // namespace sixfold::server::net
