#include "server/lichess/line_stream.hpp"

#include <boost/json/serialize.hpp>

#include "server/accounts/online.hpp"
#include "server/accounts/sessions.hpp"

namespace sixfold::server::lichess {
namespace {

Awaitable<> end_on_error(std::shared_ptr<LineStream> stream, Awaitable<> work) {
  try {
    auto result = co_await std::move(work);
    if (!result) stream->end();
    co_return result;
  } catch (const std::exception&) {
    stream->end();
    throw;
  }
}

}  // namespace

LineStream::LineStream(const Call& call, Streams& streams)
    : streams_(streams),
      caller_(call.caller),
      subscriber_([this](const News& news) { hear(news); }, [this](Subscriber::Close) { end(); }),
      keep_alive_(streams.loop) {}

net::Answer LineStream::answer() {
  return net::StreamedResponse{{{"Content-Type", "application/x-ndjson"},
                                {"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"}},
                               shared_from_this()};
}

void LineStream::on_open(net::Feed& feed) {
  feed_ = &feed;
  feed.send(net::share(std::move(unsent_)));
  if (ended_) return feed.close();
  streams_.sessions.hold(caller_, subscriber_);
  streams_.online.hold(account().id, subscriber_);
  keep_alive();
}

void LineStream::on_close() {
  ended_ = true;
  keep_alive_.cancel();
  subscriber_.detach();
}

void LineStream::write(const boost::json::object& line) {
  send(boost::json::serialize(line) + "\n");
}

void LineStream::send(std::string text) {
  if (ended_) return;
  if (feed_ != nullptr) return feed_->send(net::share(std::move(text)));
  unsent_ += text;
}

void LineStream::end() {
  if (!std::exchange(ended_, true) && feed_ != nullptr) feed_->close();
}

void LineStream::run(Awaitable<> work) {
  spawn(streams_.loop, end_on_error(shared_from_this(), std::move(work)));
}

void LineStream::keep_alive() {
  keep_alive_.start(keep_alive_interval, [this] {
    write_blank();
    keep_alive();
  });
}

}  // namespace sixfold::server::lichess
