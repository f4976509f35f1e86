#include "server/hosting/audience.hpp"

#include <boost/json/value.hpp>

#include "engine-core/table/json_reading.hpp"
#include "server/hosting/attendance.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

std::map<std::string, Account> named_if_over(const Table& table) {
  std::map<std::string, Account> named;
  if (table.live()) return named;
  named[table.settings().host.id] = table.settings().host;
  for (const Seat& seat : table.seats()) {
    const Account* person = seat.holder();
    if (person != nullptr) named[person->id] = *person;
  }
  return named;
}

}  // namespace

Audience::Audience(Loop& loop, Relay& relay, Directory& directory, Lobby& lobby,
                   OpenSessions::FindEnded find_ended)
    : relay_(relay),
      directory_(directory),
      sessions_(loop, relay, std::move(find_ended)),
      attendance_(std::make_unique<Attendance>(loop, relay, directory,
                                               [this](const TableId& id, std::size_t count) {
                                                 if (!rooms_.contains(id)) return;
                                                 tell_here(id, watchers_text(id, count));
                                               })),
      lobby_(std::make_unique<LobbyFeed>(loop, lobby)) {
  relay.on("table.notice", [this](NodeId /*from*/, const json::value& message) {
    tell_here(text_at(message, "table"), text_at(message, "text"));
  });
}

Audience::~Audience() = default;

void Audience::join(net::Socket& socket, const Session& session) {
  members_[&socket] = {session.account, session.scopes.read || session.scopes.play,
                       sessions_.add({session.account.id, session.id},
                                     [&socket](net::CloseCode code) { socket.close(code); })};
  if (!available_) socket.send(net::share(status_text(false)));
  if (announcement_) socket.send(announcement_);
  if (closed_) socket.close(net::CloseCode::service_restart);
}

void Audience::close() {
  closed_ = true;
  dismiss();
}

void Audience::leave(net::Socket& socket) {
  const auto watched = members_.at(&socket).tables;
  for (const TableId& id : watched) unwatch(socket, id);
  unwatch_lobby(socket);
  members_.erase(&socket);
}

Subscription Audience::attend(const Session& session, std::function<void()> on_end) {
  return sessions_.add({session.account.id, session.id},
                       [on_end = std::move(on_end)](net::CloseCode /*code*/) { on_end(); });
}

Result<void> Audience::watch(net::Socket& socket, const Table& table, Seq after) {
  Member& member = members_.at(&socket);
  auto& watched = member.tables;
  if (watched.size() >= max_tables_per_socket && !watched.contains(table.id())) {
    return refuse(ErrorCode::limit_reached, "this socket watches too many tables");
  }
  Room& room = enter(table);
  if (watched.insert(table.id()).second) {
    (table.seat_of(member.account) != nullptr ? room.players : room.spectators).insert(&socket);
    attendance_->arrive(table, member.account.id);
  }

  // A client that is ahead has seen a history that a restored backup lacks: it starts again.
  const auto missed = table.events().subspan(after > table.seq() ? 0 : after);
  socket.send(net::share(update_text(table, missed, now())));
  return {};
}

void Audience::unwatch(net::Socket& socket, const TableId& id) {
  Member& member = members_.at(&socket);
  if (member.tables.erase(id) == 0) return;
  attendance_->depart(id, member.account.id);
  Room& room = rooms_.at(id);
  room.players.erase(&socket);
  room.spectators.erase(&socket);
  close_if_empty(id);
}

Subscription Audience::follow(const Table& table, const std::string& account_id, OnEvents on_events,
                              std::function<void()> on_lost) {
  enter(table);
  if (!account_id.empty()) attendance_->arrive(table, account_id);
  return followers_.add(table.id(), {std::move(on_events), std::move(on_lost)},
                        [this, id = table.id(), account_id = account_id] {
                          if (!account_id.empty()) attendance_->depart(id, account_id);
                          close_if_empty(id);
                        });
}

Audience::Room& Audience::enter(const Table& table) {
  tell_news(table);
  directory_.keep(table.id(), table.live());
  Room& room = rooms_[table.id()];
  room.told = table.seq();
  room.named.merge(named_if_over(table));
  return room;
}

void Audience::close_if_empty(const TableId& id) {
  const Room& room = rooms_.at(id);
  if (!room.players.empty() || !room.spectators.empty() || followers_.contains(id)) return;
  directory_.keep(id, false);
  rooms_.erase(id);
}

void Audience::watch_lobby(net::Socket& socket, LobbyQuery query) {
  const Member& member = members_.at(&socket);
  lobby_->watch(socket, member.sees_own_tables ? std::optional(member.account) : std::nullopt,
                std::move(query));
}

void Audience::unwatch_lobby(net::Socket& socket) { lobby_->unwatch(socket); }

void Audience::tell(const TableId& id, std::string text) {
  relay_.broadcast("table.notice", json::object{{"table", id}, {"text", text}});
  tell_here(id, std::move(text));
}

void Audience::tell_here(const TableId& id, std::string text) {
  const auto found = rooms_.find(id);
  if (found == rooms_.end()) return;
  const auto shared = net::share(std::move(text));
  for (net::Socket* socket : found->second.players) socket->send(shared);
  for (net::Socket* socket : found->second.spectators) socket->send(shared);
}

void Audience::change_account(const std::string& was, const Account& account) {
  for (auto& [id, room] : rooms_) {
    const auto known = room.named.find(was);
    if (known == room.named.end() || known->second == account) continue;
    // A game between a guest and the member that it has logged in as stays as it is.
    if (was != account.id && !account.guest && room.named.contains(account.id)) continue;
    room.named.erase(known);
    room.named[account.id] = account;
    tell_here(id, account_news_text("table", id, was, account));
  }
}

void Audience::tell_everyone(const net::SharedText& text) {
  for (const auto& [socket, member] : members_) socket->send(text);
}

void Audience::set_available(bool available) {
  available_ = available;
  tell_everyone(net::share(status_text(available)));
}

void Audience::announce(const std::optional<std::string>& text) {
  const auto message = net::share(announcement_text(text));
  if (text || announcement_) tell_everyone(message);
  announcement_ = text ? message : nullptr;
}

void Audience::on_events(const Table& table, std::span<const Event> events) {
  tell_news(table);
  attendance_->on_events(table, events);
}

void Audience::tell_news(const Table& table) {
  const auto found = rooms_.find(table.id());
  if (found == rooms_.end() || found->second.told >= table.seq()) return;
  Room& room = found->second;
  const auto news = table.events().subspan(std::exchange(room.told, table.seq()));
  if (changes_summary(news)) {
    room.named = named_if_over(table);
    directory_.keep(table.id(), table.live());
    std::erase_if(room.spectators, [&](net::Socket* socket) {
      return table.seat_of(members_.at(socket).account) != nullptr &&
             room.players.insert(socket).second;
    });
  }
  if (!room.players.empty() || !room.spectators.empty()) {
    tell_here(table.id(), update_text(table, news, now()));
  }
  followers_.for_each(table.id(), [&](const Follower& each) { each.on_events(table, news); });
}

void Audience::on_lost(const TableId& id) {
  attendance_->on_lost(id);
  const auto found = rooms_.find(id);
  if (found == rooms_.end()) return;
  for (const auto* sockets : {&found->second.players, &found->second.spectators}) {
    for (net::Socket* socket : *sockets) socket->close(net::CloseCode::service_restart);
  }
  followers_.for_each(id, [](const Follower& each) { each.on_lost(); });
}

}  // namespace sixfold::server
