#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace sixfold::server {

/// Keeps a callback registered until it is destroyed or assigned to, which may happen within that
/// callback. It may outlive what it was registered with.
class Subscription {
 public:
  Subscription() = default;
  Subscription(std::weak_ptr<void> source, std::function<void()> end)
      : source_(std::move(source)), end_(std::move(end)) {}
  Subscription(Subscription&&) noexcept = default;
  Subscription& operator=(Subscription other) noexcept {
    source_.swap(other.source_);
    end_.swap(other.end_);
    return *this;
  }
  ~Subscription() {
    if (!source_.expired()) end_();
  }

 private:
  std::weak_ptr<void> source_;
  std::function<void()> end_;
};

/// Subscribers by a key, such as an account's id.
template <class Item>
class Subscribers {
 public:
  /// `on_end` runs after the subscriber has been removed.
  [[nodiscard]] Subscription add(
      const std::string& key, Item subscriber, std::function<void()> on_end = [] {}) {
    (*lists_)[key][++last_] = std::make_shared<Item>(std::move(subscriber));
    return {lists_, [lists = lists_.get(), key = key, number = last_, on_end = std::move(on_end)] {
              const auto list = lists->find(key);
              const auto removed = list->second.extract(number);
              if (list->second.empty()) lists->erase(list);
              on_end();
            }};
  }

  [[nodiscard]] bool contains(const std::string& key) const { return lists_->contains(key); }

  /// `visit` may add and end subscriptions. It sees none that is added or ended meanwhile.
  template <class Visit>
  void for_each(const std::string& key, const Visit& visit) const {
    const auto list = lists_->find(key);
    if (list == lists_->end()) return;
    std::vector<std::weak_ptr<Item>> all;
    all.reserve(list->second.size());
    for (const auto& [number, subscriber] : list->second) all.push_back(subscriber);
    for (const auto& each : all) {
      if (const auto subscriber = each.lock()) visit(*subscriber);
    }
  }

  [[nodiscard]] std::vector<std::string> keys() const {
    std::vector<std::string> all;
    all.reserve(lists_->size());
    for (const auto& [key, list] : *lists_) all.push_back(key);
    return all;
  }

 private:
  using Lists = std::unordered_map<std::string, std::map<std::uint64_t, std::shared_ptr<Item>>>;

  std::shared_ptr<Lists> lists_ = std::make_shared<Lists>();
  std::uint64_t last_ = 0;
};

}  // namespace sixfold::server
