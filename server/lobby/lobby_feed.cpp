#include "server/lobby/lobby_feed.hpp"

#include <algorithm>

#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

constexpr Millis step_time = 5;
constexpr std::size_t step_bytes = LobbyFeed::list_bytes_per_second * step_time / 1000;

/// What a message costs beyond its bytes, as bytes.
constexpr std::size_t message_overhead = 4096;

}  // namespace

LobbyFeed::LobbyFeed(Loop& loop, Lobby& lobby) : lobby_(lobby), own_news_(loop), round_(loop) {
  lobby.on_change([this] {
    ++changes_;
    round_is_due_ = true;
    if (!round_.pending() && !list_readers_.empty()) start_round_soon();
  });
}

void LobbyFeed::watch(net::Socket& socket, std::optional<Account> account, LobbyQuery query) {
  unwatch(socket);
  Watcher& watcher = watchers_[&socket] = {std::move(account), std::move(query)};
  if (watcher.query.listed) {
    list_readers_.insert(&socket);
    ++lists_[*watcher.query.listed].readers;
  }
  if (watcher.account) {
    watcher.changes = lobby_.follow(watcher.account->id, [this, &socket](const TableId& /*id*/) {
      due_.insert(&socket);
      if (own_news_.pending()) return;
      own_news_.start(interval, [this] {
        while (!due_.empty()) send(**due_.begin());
      });
    });
  }
  send(socket);
}

void LobbyFeed::unwatch(net::Socket& socket) {
  if (list_readers_.erase(&socket) > 0) {
    const auto list = lists_.find(*watchers_.at(&socket).query.listed);
    if (--list->second.readers == 0) lists_.erase(list);
  }
  watchers_.erase(&socket);
  due_.erase(&socket);
}

std::size_t LobbyFeed::update_list(const TableFilter& filter) {
  List& list = lists_.at(filter);
  if (std::exchange(list.changes_seen, changes_) == changes_) return 0;
  std::string text = listed_text(lobby_.listed(filter), filter);
  if (text != list.text) {
    list.text = std::move(text);
    list.alone = net::share(lobby_text(list.text, {}, {}));
    ++list.edition;
  }
  return list.text.size() + message_overhead;
}

void LobbyFeed::start_round_soon() {
  // Long lists go round less often, so that a slow line is not swamped.
  constexpr Millis bytes_per_ms = 32;
  Millis pause = interval;
  for (const auto& [filter, list] : lists_) {
    pause = std::max(pause, std::ssize(list.text) / bytes_per_ms);
  }
  round_.start(pause, [this] { continue_round(); });
}

void LobbyFeed::continue_round() {
  if (cursor_ == nullptr) round_is_due_ = false;
  std::size_t cost = 0;
  for (auto next = list_readers_.upper_bound(cursor_); next != list_readers_.end(); ++next) {
    if (cost >= step_bytes) return round_.start(step_time, [this] { continue_round(); });
    cursor_ = *next;
    const Watcher& watcher = watchers_.at(cursor_);
    cost += update_list(*watcher.query.listed);
    if (watcher.edition != lists_.at(*watcher.query.listed).edition) cost += send(*cursor_);
  }
  cursor_ = nullptr;
  if (round_is_due_) start_round_soon();
}

std::size_t LobbyFeed::send(net::Socket& socket) {
  due_.erase(&socket);
  Watcher& watcher = watchers_.at(&socket);
  const auto& [filter, invitations_after] = watcher.query;
  const Tables own = watcher.account ? lobby_.tables_of(*watcher.account) : Tables{};
  const Page invitations =
      watcher.account ? lobby_.invitations_of(*watcher.account, invitations_after) : Page{};

  net::SharedText text;
  if (filter) {
    update_list(*filter);
    const List& list = lists_.at(*filter);
    watcher.edition = list.edition;
    const bool alone = own.empty() && invitations.total == 0;
    text = alone ? list.alone : net::share(lobby_text(list.text, own, invitations));
  } else {
    text = net::share(lobby_text(listed_text({}, {}), own, invitations));
  }
  socket.send(text);
  return text->size() + message_overhead;
}

}  // namespace sixfold::server
