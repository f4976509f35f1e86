#pragma once

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "server/runtime/subscription.hpp"

namespace sixfold::server {

/// Refers to one of a feature's structs of news, such as TableUpdate, while subscribers are told.
class News {
 public:
  template <class Body>
  explicit News(const Body& body) : body_(&body) {}

  /// Null if the news is of another kind.
  template <class Body>
  [[nodiscard]] const Body* as() const {
    const auto* body = std::any_cast<const Body*>(&body_);
    return body != nullptr ? *body : nullptr;
  }

  /// The WebSocket message. The first socket that hears the news writes it, and the rest share it.
  mutable std::shared_ptr<const std::string> text;

 private:
  std::any body_;
};

/// A handle to whoever listens: a WebSocket or a Lichess stream. Copies stand for the same
/// listener, and are harmless after it has gone.
class Subscriber {
 public:
  enum class Close {
    restart,        ///< Connect again and resume.
    session_ended,  ///< The login, or who it stands for, has changed.
  };

  /// For the adapter, which calls `detach` before either function becomes invalid.
  Subscriber(std::function<void(const News&)> hear, std::function<void(Close)> close)
      : state_(std::make_shared<State>(std::move(hear), std::move(close))) {}

  /// The listener has gone: it hears nothing more, and all that it holds ends.
  void detach() const {
    state_->attached = false;
    const auto ended = std::exchange(state_->held, {});
  }
  [[nodiscard]] bool attached() const { return state_->attached; }

  /// To tell many, make one News for all.
  void tell(const News& news) const {
    if (attached()) state_->hear(news);
  }

  /// Asks the adapter to close the connection. `detach` follows later.
  void close(Close reason) const {
    if (attached()) state_->close(reason);
  }

  /// Keeps a subscription until `release` or `detach`, in place of any with the same key. `kind` is
  /// a literal, such as "table". If the listener has gone, the subscription ends at once.
  void hold(std::string_view kind, const std::string& key, Subscription subscription) const {
    if (attached()) state_->held[kind][key] = std::move(subscription);
  }
  void release(std::string_view kind, const std::string& key) const {
    const auto ended = state_->held[kind].extract(key);
  }
  [[nodiscard]] bool holds(std::string_view kind, const std::string& key) const {
    return state_->held[kind].contains(key);
  }
  [[nodiscard]] std::size_t count(std::string_view kind) const { return state_->held[kind].size(); }

  auto operator<=>(const Subscriber&) const = default;

 private:
  struct State {
    std::function<void(const News&)> hear;
    std::function<void(Close)> close;
    /// A subscription's end may come back here, so each is taken out before it ends.
    std::map<std::string_view, std::map<std::string, Subscription>> held;
    bool attached = true;
  };

  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server
