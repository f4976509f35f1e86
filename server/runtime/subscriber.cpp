#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

Subscriber::Subscriber(std::function<void(const News&)> hear, std::function<void(Close)> close)
    : state_(std::make_shared<State>(std::move(hear), std::move(close))) {}

// A subscription's end may come back here, so each is taken out of `held` before it ends.
void Subscriber::detach() const {
  state_->attached = false;
  const auto ended = std::exchange(state_->held, {});
}

void Subscriber::tell(const News& news) const {
  if (attached()) state_->hear(news);
}

void Subscriber::close(Close reason) const {
  if (attached()) state_->close(reason);
}

void Subscriber::hold(std::string_view kind, const std::string& key,
                      Subscription subscription) const {
  if (attached()) state_->held[kind][key] = std::move(subscription);
}

void Subscriber::release(std::string_view kind, const std::string& key) const {
  const auto ended = state_->held[kind].extract(key);
}

bool Subscriber::holds(std::string_view kind, const std::string& key) const {
  return state_->held[kind].contains(key);
}

std::size_t Subscriber::count(std::string_view kind) const { return state_->held[kind].size(); }

}  // namespace sixfold::server
