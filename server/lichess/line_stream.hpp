#pragma once

#include <boost/json/object.hpp>

#include "server/lichess/routes.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server::lichess {

/// A response that stays open, with a JSON object to a line. Its account is online meanwhile, and
/// it lasts no longer than its session.
class LineStream : public net::FeedHandler, public std::enable_shared_from_this<LineStream> {
 public:
  /// An empty line goes out this often. Clients give up after 15 s of silence.
  static constexpr Millis keep_alive_interval = 6000;

  LineStream(const Call& call, Streams& streams);
  ~LineStream() override { subscriber_.detach(); }

  /// The answer to the request, which keeps the stream alive.
  net::Answer answer();

  // Before the stream opens these wait for it, and after its end they do nothing.
  void write(const boost::json::object& line);
  void write_blank() { send("\n"); }
  void end();

  [[nodiscard]] const Subscriber& subscriber() const { return subscriber_; }

  void on_open(net::Feed& feed) override;
  void on_close() override;

 protected:
  virtual void hear(const News& /*news*/) {}

  /// Keeps the stream alive while the work goes on. An error or an exception ends the stream.
  void run(Awaitable<> work);

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] const Caller& caller() const { return caller_; }
  [[nodiscard]] const Account& account() const { return caller_.account(); }

 private:
  void send(std::string text);
  void keep_alive();

  Streams& streams_;
  Caller caller_;
  Subscriber subscriber_;
  Timer keep_alive_;
  net::Feed* feed_ = nullptr;
  std::string unsent_;
  bool ended_ = false;
};

}  // namespace sixfold::server::lichess
