#include "server/api/lobby_feed.hpp"

#include <algorithm>

#include "server/api/server_message.hpp"

namespace sixfold::server {
namespace {

constexpr Millis step_time = 5;
constexpr std::size_t step_bytes = LobbyFeed::list_bytes_per_second * step_time / 1000;

/// What a message costs beyond its bytes, as bytes.
constexpr std::size_t message_overhead = 4096;

/// A long list goes round less often, so that a slow line is not swamped.
Millis pause_after(const std::string& list) {
  constexpr Millis bytes_per_ms = 32;
  return std::max(LobbyFeed::interval, std::ssize(list) / bytes_per_ms);
}

}  // namespace

LobbyFeed::LobbyFeed(Loop& loop, Lobby& lobby) : lobby_(lobby), own_news_(loop), round_(loop) {
  lobby.on_change([this] {
    list_is_old_ = round_is_due_ = true;
    if (round_.pending() || list_readers_.empty()) return;
    round_.start(pause_after(list_), [this] { continue_round(); });
  });
}

void LobbyFeed::watch(net::Socket& socket, std::optional<Account> account, bool listed) {
  unwatch(socket);
  Watcher& watcher = watchers_[&socket] = {std::move(account)};
  if (listed) list_readers_.insert(&socket);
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
  watchers_.erase(&socket);
  list_readers_.erase(&socket);
  due_.erase(&socket);
}

void LobbyFeed::update_list() {
  if (!std::exchange(list_is_old_, false)) return;
  std::string list = summaries_text(lobby_.listed());
  if (list == list_) return;
  list_ = std::move(list);
  list_alone_ = net::share(lobby_text(list_, "[]"));
  ++edition_;
}

void LobbyFeed::continue_round() {
  if (cursor_ == nullptr) round_is_due_ = false;
  update_list();
  std::size_t sent = 0;
  for (auto next = list_readers_.upper_bound(cursor_); next != list_readers_.end(); ++next) {
    if (sent >= step_bytes) return round_.start(step_time, [this] { continue_round(); });
    cursor_ = *next;
    if (watchers_.at(cursor_).edition != edition_) sent += send(*cursor_) + message_overhead;
  }
  cursor_ = nullptr;
  if (round_is_due_) round_.start(pause_after(list_), [this] { continue_round(); });
}

std::size_t LobbyFeed::send(net::Socket& socket) {
  due_.erase(&socket);
  Watcher& watcher = watchers_.at(&socket);
  const bool listed = list_readers_.contains(&socket);
  if (listed) update_list();
  watcher.edition = edition_;
  const auto own = watcher.account ? lobby_.tables_of(*watcher.account) : Lobby::Tables{};
  const net::SharedText text =
      listed && own.empty()
          ? list_alone_
          : net::share(lobby_text(listed ? std::string_view(list_) : "[]", summaries_text(own)));
  socket.send(text);
  return text->size();
}

}  // namespace sixfold::server
