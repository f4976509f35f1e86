#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace sixfold::server {

/// Hands items from the loop to threads that may block. Its user bounds its length.
template <class Item>
class WorkQueue {
 public:
  void push(Item item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
    changed_.notify_one();
  }

  /// Waits for the oldest item. Empty once the queue is closed.
  std::optional<Item> take() {
    const auto lock = wait();
    if (closed_) return std::nullopt;
    std::optional<Item> item = std::move(items_.front());
    items_.pop_front();
    return item;
  }

  /// Waits for an item, and takes all that there are. Empty once the queue is closed.
  std::deque<Item> take_all() {
    const auto lock = wait();
    if (closed_) return {};
    return std::exchange(items_, {});
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

  [[nodiscard]] bool closed() const {
    const std::scoped_lock lock(mutex_);
    return closed_;
  }

  [[nodiscard]] std::size_t size() const {
    const std::scoped_lock lock(mutex_);
    return items_.size();
  }

 private:
  std::unique_lock<std::mutex> wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || !items_.empty(); });
    return lock;
  }

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Item> items_;
  bool closed_ = false;
};

}  // namespace sixfold::server
