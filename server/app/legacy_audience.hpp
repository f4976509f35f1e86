#pragma once

#include "server/accounts/sessions.hpp"
#include "server/hosting/audience.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {

/// LEGACY: Audience for the adapters that have no Subscriber yet. It goes with its last use.
class LegacyAudience final : public Audience {
 public:
  using OnEvents = std::function<void(const Table& table, std::span<const Event> events)>;
  using Audience::unwatch;
  using Audience::watch;

  LegacyAudience(Loop& loop, Relay& relay, Directory& directory, Lobby& lobby, Sessions& sessions)
      : Audience(loop, relay, directory), sessions_(sessions), lobby_(loop, lobby) {}

  void join(net::Socket& socket, const Session& session) {
    const Subscriber subscriber(
        [&socket](const News& news) {
          if (news.as<TableLost>()) return socket.close(net::CloseCode::service_restart);
          if (!news.text) news.text = net::share(text_of(news));
          socket.send(news.text);
        },
        [&socket](Subscriber::Close reason) {
          socket.close(reason == Subscriber::Close::restart ? net::CloseCode::service_restart
                                                            : net::CloseCode::session_ended);
        });
    members_.emplace(&socket, Member{subscriber, session});
    sessions_.hold(session, subscriber);
    if (!available_) socket.send(net::share(status_text(false)));
    if (announcement_) socket.send(announcement_);
    if (closed_) socket.close(net::CloseCode::service_restart);
  }
  void leave(net::Socket& socket) {
    members_.at(&socket).subscriber.detach();
    unwatch_lobby(socket);
    members_.erase(&socket);
  }
  [[nodiscard]] std::size_t size() const { return members_.size(); }

  Result<void> watch(net::Socket& socket, const Table& table, Seq after) {
    const Member& member = members_.at(&socket);
    return watch(member.subscriber, member.session.account, table, after);
  }
  void unwatch(net::Socket& socket, const TableId& id) {
    unwatch(members_.at(&socket).subscriber, id);
  }
  Subscription follow(const Table& table, const std::string& account_id, OnEvents on_events,
                      std::function<void()> on_lost) {
    const Subscriber subscriber(
        [=](const News& news) {
          const auto* update = news.as<TableUpdate>();
          if (update && !update->first) on_events(update->table, update->events);
          if (news.as<TableLost>()) on_lost();
        },
        [](auto /*reason*/) {});
    std::ignore = watch(subscriber, {account_id}, table, table.seq());
    return {alive_, [subscriber] { subscriber.detach(); }};
  }

  void set_available(bool available) {
    available_ = available;
    tell_everyone(net::share(status_text(available)));
  }
  void announce(const std::optional<std::string>& text) {
    const auto message = net::share(announcement_text(text));
    if (text || announcement_) tell_everyone(message);
    announcement_ = text ? message : nullptr;
  }

  void watch_lobby(net::Socket& socket, LobbyQuery query) {
    const Session& session = members_.at(&socket).session;
    const bool sees_own = session.scopes.read || session.scopes.play;
    lobby_.watch(socket, sees_own ? std::optional(session.account) : std::nullopt,
                 std::move(query));
  }
  void unwatch_lobby(net::Socket& socket) { lobby_.unwatch(socket); }

  void dismiss() { sessions_.dismiss(); }
  void close() {
    closed_ = true;
    dismiss();
  }
  void end_sessions(const std::string& account_id, const std::optional<std::string>& session_id) {
    sessions_.close(account_id, session_id);
  }

 private:
  struct Member {
    Subscriber subscriber;
    Session session;
  };

  static std::string text_of(const News& news) {
    if (const auto* it = news.as<TableUpdate>()) return update_text(it->table, it->events, now());
    if (const auto* it = news.as<WatcherCount>()) return watchers_text(it->table, it->count);
    if (const auto* it = news.as<RematchOffer>()) return rematch_text(it->table, it->next, it->by);
    const auto* it = news.as<TableAccountChange>();
    return account_news_text("table", it->table, it->was, it->account);
  }
  void tell_everyone(const net::SharedText& text) {
    for (const auto& [socket, member] : members_) socket->send(text);
  }

  Sessions& sessions_;
  LobbyFeed lobby_;
  net::SharedText announcement_;
  bool available_ = true;
  bool closed_ = false;
  std::unordered_map<net::Socket*, Member> members_;
  std::shared_ptr<void> alive_ = std::make_shared<bool>();
};

}  // namespace sixfold::server
