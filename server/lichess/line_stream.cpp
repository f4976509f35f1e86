#include "server/lichess/line_stream.hpp"

#include "server/lichess/desk.hpp"

namespace sixfold::server::bots {

LineStream::LineStream(const Call& call)
    : backend_(call.backend), session_(call.session.value()), keep_alive_(backend_.desk.loop) {}

net::Answer LineStream::answer() {
  return net::StreamedResponse{{{"Content-Type", "application/x-ndjson"},
                                {"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"}},
                               shared_from_this()};
}

void LineStream::on_open(net::Feed& feed) {
  feed_ = &feed;
  backend_.sessions.hold(session_, subscriber_);
  backend_.desk.online.hold(account().id, subscriber_);
  keep_alive();
  start();
}

void LineStream::on_close() {
  feed_ = nullptr;
  keep_alive_.cancel();
  subscriber_.detach();
  stop();
}

void LineStream::write(std::string line) {
  if (is_open()) feed_->send(net::share(std::move(line) + "\n"));
}

void LineStream::end() {
  if (is_open()) std::exchange(feed_, nullptr)->close();
}

void LineStream::keep_alive() {
  keep_alive_.start(keep_alive_interval, [this] {
    write("");
    keep_alive();
  });
}

}  // namespace sixfold::server::bots
