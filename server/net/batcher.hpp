#pragma once

#include <functional>
#include <utility>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace sixfold::server::net {

/// Carries items from one context's thread to another's, in order. All that is added during one
/// turn of the first crosses together, for one lock and one wake-up.
template <class Item>
class Batcher {
 public:
  /// `take` is called on the thread of `to`.
  Batcher(boost::asio::io_context& from, boost::asio::io_context& to,
          std::function<void(Item&)> take)
      : from_(from), to_(to), take_(std::move(take)) {}

  /// On the thread of `from`.
  void add(Item item) {
    if (items_.empty()) boost::asio::post(from_, [this] { hand_over(); });
    items_.push_back(std::move(item));
  }

 private:
  void hand_over() {
    std::vector<Item> next;
    next.reserve(items_.size());
    boost::asio::post(to_, [this, items = std::exchange(items_, std::move(next))]() mutable {
      for (Item& item : items) take_(item);
    });
  }

  boost::asio::io_context& from_;
  boost::asio::io_context& to_;
  std::function<void(Item&)> take_;
  std::vector<Item> items_;
};

}  // namespace sixfold::server::net
