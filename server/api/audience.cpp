#include "server/api/audience.hpp"

#include "server/api/server_message.hpp"

namespace sixfold::server {

Audience::Audience(Loop& loop, Directory& directory, Lobby& lobby)
    : lobby_(lobby),
      attendance_(loop, directory,
                  [this](auto& id, auto count) { tell(id, watchers_text(id, count)); }),
      lobby_news_(loop) {
  lobby.on_change([this] {
    if (lobby_news_.pending() || lobby_watchers_.empty()) return;
    lobby_news_.start(lobby_interval, [this] { send_lobby(lobby_watchers_); });
  });
}

void Audience::join(net::Socket& socket, const Session& session) {
  members_[&socket] = {session.account, session.id, session.scopes.read || session.scopes.play};
}

void Audience::leave(net::Socket& socket) {
  const auto watched = members_.at(&socket).tables;
  for (const TableId& id : watched) unwatch(socket, id);
  unwatch_lobby(socket);
  members_.erase(&socket);
}

Refusable<void> Audience::watch(net::Socket& socket, const Table& table, Seq after) {
  Member& member = members_.at(&socket);
  auto& watched = member.tables;
  if (watched.size() >= max_tables_per_socket && !watched.contains(table.id())) {
    return refuse(RefusalCode::limit_reached, "this socket watches too many tables");
  }
  if (watched.insert(table.id()).second) attendance_.arrive(table, member.account.id);
  watchers_[table.id()].insert(&socket);

  // A client that is ahead has seen a history that a restored backup lacks: it starts again.
  const auto missed = table.events().subspan(after > table.seq() ? 0 : after);
  socket.send(net::share(update_text(table, missed, now())));
  return {};
}

void Audience::unwatch(net::Socket& socket, const TableId& id) {
  Member& member = members_.at(&socket);
  if (member.tables.erase(id) == 0) return;
  attendance_.depart(id, member.account.id);
  const auto found = watchers_.find(id);
  found->second.erase(&socket);
  if (found->second.empty()) watchers_.erase(found);
}

void Audience::watch_lobby(net::Socket& socket) {
  lobby_watchers_.insert(&socket);
  send_lobby({&socket});
}

void Audience::dismiss() {
  for (const auto& [socket, member] : members_) socket->close(net::CloseCode::service_restart);
}

void Audience::end_sessions(const std::string& account_id,
                            const std::optional<std::string>& session_id) {
  for (const auto& [socket, member] : members_) {
    if (member.account.id == account_id &&
        session_id.value_or(member.session_id) == member.session_id) {
      socket->close(net::CloseCode::session_ended);
    }
  }
}

void Audience::tell(const TableId& id, std::string text) {
  const auto found = watchers_.find(id);
  if (found == watchers_.end()) return;
  const auto shared = net::share(std::move(text));
  for (net::Socket* socket : found->second) socket->send(shared);
}

void Audience::set_available(bool available) {
  const auto text = net::share(status_text(available));
  for (const auto& [socket, member] : members_) socket->send(text);
}

void Audience::on_events(const Table& table, std::span<const Event> events) {
  if (watchers_.contains(table.id())) tell(table.id(), update_text(table, events, now()));
  attendance_.on_events(table, events);
}

void Audience::on_lost(const TableId& id) {
  attendance_.on_lost(id);
  const auto found = watchers_.find(id);
  if (found == watchers_.end()) return;
  for (net::Socket* socket : found->second) socket->close(net::CloseCode::service_restart);
}

void Audience::send_lobby(const std::set<net::Socket*>& sockets) {
  const std::string listed = summaries_text(lobby_.listed());
  const auto for_visitors = net::share(lobby_text(listed, "[]"));
  for (net::Socket* socket : sockets) {
    const Member& member = members_.at(socket);
    const auto own = member.sees_own_tables ? lobby_.tables_of(member.account) : Lobby::Tables{};
    socket->send(own.empty() ? for_visitors : net::share(lobby_text(listed, summaries_text(own))));
  }
}

}  // namespace sixfold::server
