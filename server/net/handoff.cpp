#include "server/net/handoff.hpp"

namespace sixfold::server::net {
namespace {

/// A text that this many connections are about to get is for a crowd.
constexpr long crowd_members = 32;

/// A socket is not read further while the loop has yet to take this much of its input.
constexpr std::size_t window_bytes = 32 * 1024;

/// What a message counts for besides its text.
constexpr std::size_t message_overhead = 256;

/// As a Reader it belongs to the I/O thread, and as a Sender to the loop. Its tasks need not hold
/// it, since the one that closes it does, and comes last.
template <class Sender, class Handler>
class Handoff : public Reader,
                public Sender,
                public std::enable_shared_from_this<Handoff<Sender, Handler>> {
 public:
  Handoff(IoThread& thread, std::shared_ptr<Handler> handler)
      : thread_(thread), handler_(std::move(handler)) {}

  void on_open(Outbox& outbox) override {
    handle_ = thread_.add(outbox.shared_from_this());
    tell_loop([this] { handler_->on_open(*this); });
  }

  void on_close() override {
    thread_.remove(handle_);
    tell_loop([this, self = this->shared_from_this()] {
      const auto handler = std::move(handler_);
      if (handle_ != 0) handler->on_close();
    });
  }

  void send(SharedText text) override {
    const Kind kind = text.use_count() > crowd_members ? Kind::send_to_crowd : Kind::send;
    thread_.order({.to = handle_, .kind = kind, .text = std::move(text)});
  }

 protected:
  using Kind = IoThread::Order::Kind;

  void order(Kind kind, CloseCode code = CloseCode::normal) {
    thread_.order({handle_, kind, code});
  }
  void tell_loop(Task task) { thread_.tell_loop(std::move(task)); }
  [[nodiscard]] Handler& handler() const { return *handler_; }

 private:
  IoThread& thread_;
  std::shared_ptr<Handler> handler_;
  IoThread::Handle handle_ = 0;
};

class SocketHandoff final : public Handoff<Socket, SocketHandler> {
 public:
  using Handoff::Handoff;

  bool on_message(std::string_view text) override {
    tell_loop(handler().parse(text));
    in_window_ += text.size() + message_overhead;
    if (in_window_ < window_bytes) return true;
    in_window_ = 0;
    tell_loop([this] { order(Kind::resume_reading); });
    return false;
  }

  void on_pong(Millis round_trip) override {
    tell_loop([this, round_trip] { handler().on_pong(round_trip); });
  }

  void close(CloseCode code) override { order(Kind::close, code); }

 private:
  std::size_t in_window_ = 0;  ///< The I/O thread's.
};

class FeedHandoff final : public Handoff<Feed, FeedHandler> {
 public:
  using Handoff::Handoff;

  void close() override { order(Kind::close); }
};

}  // namespace

std::shared_ptr<Reader> hand_off(IoThread& thread, std::shared_ptr<SocketHandler> handler) {
  return std::make_shared<SocketHandoff>(thread, std::move(handler));
}

std::shared_ptr<Reader> hand_off(IoThread& thread, std::shared_ptr<FeedHandler> handler) {
  return std::make_shared<FeedHandoff>(thread, std::move(handler));
}

}  // namespace sixfold::server::net
