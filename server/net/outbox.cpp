#include "server/net/outbox.hpp"

#include <algorithm>
#include <deque>

#include <boost/asio/execution_context.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace sixfold::server::net {
namespace {

constexpr std::size_t max_queued_bytes = 4 * 1024 * 1024;

/// A crowd gets at least this many writes in each turn.
constexpr std::size_t crowd_slice = 64;

}  // namespace

/// Decides when each outbox of a thread is written. Writing to thousands of spectators takes tens
/// of milliseconds, so a crowd is served a slice at a time, and all else gets a turn between
/// slices.
class Dispatcher : public asio::execution_context::service {
 public:
  using key_type = Dispatcher;

  explicit Dispatcher(asio::execution_context& context) : service(context) {}

  void write_soon(Outbox& outbox) {
    if (std::exchange(outbox.due_, true)) return;
    due_.push_back(outbox.shared_from_this());
    schedule(outbox);
  }

  void write_in_turn(Outbox& outbox) {
    if (outbox.due_ || std::exchange(outbox.in_crowd_, true)) return;
    crowd_.push_back(outbox.shared_from_this());
    schedule(outbox);
  }

  std::function<void()> on_overflow = [] {};

 private:
  void shutdown() override {
    due_.clear();
    crowd_.clear();
  }

  void schedule(const Outbox& any) {
    if (!std::exchange(scheduled_, true)) asio::post(any.stream_.get_executor(), [this] { run(); });
  }

  void run() {
    scheduled_ = false;
    const auto due = std::exchange(due_, {});
    for (const auto& outbox : due) {
      outbox->due_ = false;
      outbox->write();
    }
    // On a busy thread the crowd gets as many writes as all the others, so it never starves.
    for (auto left = std::max(crowd_slice, due.size()); left > 0 && !crowd_.empty(); --left) {
      crowd_.front()->in_crowd_ = false;
      crowd_.front()->write();
      crowd_.pop_front();
    }
    if (!crowd_.empty()) schedule(*crowd_.front());
  }

  std::vector<std::shared_ptr<Outbox>> due_;
  std::deque<std::shared_ptr<Outbox>> crowd_;
  bool scheduled_ = false;
};

Outbox::Outbox(Stream stream)
    : stream_(std::move(stream)),
      dispatcher_(asio::use_service<Dispatcher>(
          static_cast<asio::execution_context&>(stream_.get_executor().context()))) {}

void on_slow_reader(asio::io_context& context, std::function<void()> handler) {
  asio::use_service<Dispatcher>(static_cast<asio::execution_context&>(context)).on_overflow =
      std::move(handler);
}

void Outbox::push(SharedText text, Priority priority) {
  if (sealed_ || text->empty()) return;
  if (queued_bytes_ > max_queued_bytes) {
    dispatcher_.on_overflow();
    return drop();
  }
  queued_bytes_ += text->size();
  queue_.push_back(std::move(text));
  if (priority == Priority::crowd) return dispatcher_.write_in_turn(*this);
  wake();
}

void Outbox::wake() { dispatcher_.write_soon(*this); }

void Outbox::seal() {
  sealed_ = true;
  wake();
}

void Outbox::drop() {
  sealed_ = finished_ = true;
  queue_.clear();
  stream_.close();
}

void Outbox::write() {
  if (blocked_ || finished_) return;
  std::size_t size = 0;
  auto next = queue_.begin();
  for (; next != queue_.end() && size < Stream::batch_bytes; ++next) {
    size += (*next)->size();
    frame(**next);
  }
  queue_.erase(queue_.begin(), next);
  constexpr std::size_t kept_places = 4;
  if (queue_.empty() && queue_.capacity() > kept_places) queue_.shrink_to_fit();
  queued_bytes_ -= size;

  if (!stream_.flush()) {
    blocked_ = true;
    stream_.flush([self = shared_from_this()](SystemError error) {
      self->blocked_ = false;
      if (error) return self->drop();
      self->wake();
    });
  } else if (!queue_.empty()) {
    wake();
  } else if (sealed_) {
    finished_ = true;
    finish();
  }
}

}  // namespace sixfold::server::net
