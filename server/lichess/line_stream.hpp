#pragma once

#include <memory>

#include "server/http/call.hpp"
#include "server/runtime/subscription.hpp"

namespace sixfold::server::bots {

/// A response that stays open, with a JSON object to a line. Its account is online meanwhile, and
/// it lasts no longer than its session.
class LineStream : public net::FeedHandler, public std::enable_shared_from_this<LineStream> {
 public:
  /// An empty line goes out this often. Clients give up after 15 s of silence.
  static constexpr Millis keep_alive_interval = 6000;

  explicit LineStream(const Call& call);

  /// The answer to the request, which keeps the stream alive.
  net::Answer answer();

  void on_open(net::Feed& feed) final;
  void on_close() final;

 protected:
  virtual void start() = 0;

  /// Follows `start` once. Whatever the stream follows ends here.
  virtual void stop() = 0;

  /// These do nothing once the stream has been closed, by either side.
  void write(std::string line);
  void end();

  [[nodiscard]] bool is_open() const { return feed_ != nullptr; }
  [[nodiscard]] Backend& backend() const { return backend_; }
  [[nodiscard]] const Services& services() const { return backend_.services; }
  [[nodiscard]] const Account& account() const { return session_.account; }

  /// A callback that keeps the stream alive, and does nothing if it has been closed meanwhile.
  template <class Callback>
  auto while_open(Callback callback) {
    return [self = shared_from_this(), callback = std::move(callback)](auto... results) mutable {
      if (self->is_open()) callback(std::move(results)...);
    };
  }

 private:
  void keep_alive();

  Backend& backend_;
  Session session_;
  net::Feed* feed_ = nullptr;
  Timer keep_alive_;
  Subscriber subscriber_{[](const News& /*news*/) {}, [this](auto /*reason*/) { end(); }};
};

}  // namespace sixfold::server::bots
