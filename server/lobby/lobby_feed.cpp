#include "server/lobby/lobby_feed.hpp"

#include <algorithm>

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

Result<void> LobbyFeed::watch(const Caller& caller, const Subscriber& subscriber,
                              LobbyQuery query) {
  TRY(caller.require(Scope::any));
  TRY(lobby_.quotas().count_watch(caller));
  unwatch(subscriber);
  Watcher& watcher = watchers_[subscriber] = {.query = std::move(query)};
  if (watcher.query.listed) {
    list_readers_.insert(subscriber);
    ++lists_[*watcher.query.listed].readers;
  }
  if (caller.require(Scope::read) || caller.require(Scope::play)) {
    watcher.account = caller.account();
    watcher.changes = lobby_.follow(
        watcher.account->id, [this, subscriber](const TableId& /*id*/) { tell_soon(subscriber); });
  }
  tell(subscriber);
  subscriber.hold("lobby", {}, {lifetime_, [this, subscriber] { remove(subscriber); }});
  return {};
}

void LobbyFeed::remove(const Subscriber& subscriber) {
  if (list_readers_.erase(subscriber) > 0) {
    const auto list = lists_.find(*watchers_.at(subscriber).query.listed);
    if (--list->second.readers == 0) lists_.erase(list);
  }
  watchers_.erase(subscriber);
  due_.erase(subscriber);
}

void LobbyFeed::tell_soon(const Subscriber& subscriber) {
  due_.insert(subscriber);
  if (own_news_.pending()) return;
  own_news_.start(interval, [this] {
    for (const Subscriber& each : std::exchange(due_, {})) tell(each);
  });
}

std::size_t LobbyFeed::update_list(const TableFilter& filter) {
  List& list = lists_.at(filter);
  if (std::exchange(list.changes_seen, changes_) == changes_) return 0;
  list.page = lobby_.listed(filter);
  std::string content = std::format("{} {}", list.page.total, list.page.next.has_value());
  for (const TableSummary* table : list.page.tables) content += table->text;
  if (content != list.content) {
    list.content = std::move(content);
    list.shared_text = nullptr;
    ++list.version;
  }
  return list.content.size() + message_overhead;
}

void LobbyFeed::start_round_soon() {
  // Long lists go round less often, so that a slow line is not swamped.
  constexpr Millis bytes_per_ms = 32;
  Millis pause = interval;
  for (const auto& [filter, list] : lists_) {
    pause = std::max(pause, std::ssize(list.content) / bytes_per_ms);
  }
  round_.start(pause, [this] { continue_round(); });
}

void LobbyFeed::continue_round() {
  if (!reached_) round_is_due_ = false;
  std::size_t cost = 0;
  auto next = reached_ ? list_readers_.upper_bound(*reached_) : list_readers_.begin();
  for (; next != list_readers_.end(); ++next) {
    if (cost >= step_bytes) return round_.start(step_time, [this] { continue_round(); });
    reached_ = *next;
    const Watcher& watcher = watchers_.at(*next);
    cost += update_list(*watcher.query.listed);
    if (watcher.version != lists_.at(*watcher.query.listed).version) cost += tell(*next);
  }
  reached_.reset();
  if (round_is_due_) start_round_soon();
}

std::size_t LobbyFeed::tell(const Subscriber& subscriber) {
  due_.erase(subscriber);
  Watcher& watcher = watchers_.at(subscriber);
  const auto& [filter, invitations_after] = watcher.query;
  if (filter) update_list(*filter);
  List no_list;
  List& list = filter ? lists_.at(*filter) : no_list;
  watcher.version = list.version;

  LobbyView view{list.page, filter.value_or(TableFilter())};
  if (watcher.account) {
    view.own = lobby_.tables_of(*watcher.account);
    view.invitations = lobby_.invitations_of(*watcher.account, invitations_after);
  }
  const bool shared = view.own.empty() && view.invitations.total == 0;
  const News news(view);
  if (shared) news.text = list.shared_text;
  subscriber.tell(news);
  if (shared) list.shared_text = news.text;
  return (news.text ? news.text->size() : 0) + message_overhead;
}

}  // namespace sixfold::server
