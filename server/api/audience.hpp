#pragma once

#include <map>
#include <set>

#include "server/accounts/session.hpp"
#include "server/api/attendance.hpp"
#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"
#include "server/tables/directory.hpp"

namespace sixfold::server {

/// Knows which sockets watch what, and tells them the news: one buffer for all who watch a table.
class Audience final : public TableObserver {
 public:
  static constexpr std::size_t max_tables_per_socket = 32;

  /// Changes to the lobby within this time go out as one message.
  static constexpr Millis lobby_interval = 200;

  Audience(Loop& loop, Directory& directory, Lobby& lobby);

  /// A socket joins before it watches anything, and leaves before it is destroyed.
  void join(net::Socket& socket, const Session& session);
  void leave(net::Socket& socket);
  [[nodiscard]] std::size_t size() const { return members_.size(); }

  /// Sends the events after `after` now, and later ones as they are stored.
  Refusable<void> watch(net::Socket& socket, const Table& table, Seq after);
  void unwatch(net::Socket& socket, const TableId& id);

  /// Sends a message to all who watch a table.
  void tell(const TableId& id, std::string text);

  /// Tells everyone that the database has gone away, or is back.
  void set_available(bool available);

  void watch_lobby(net::Socket& socket);
  void unwatch_lobby(net::Socket& socket) { lobby_watchers_.erase(&socket); }

  /// Asks every client to connect again.
  void dismiss();

  /// Closes the account's sockets that were opened with this login or token, or all of them.
  void end_sessions(const std::string& account_id, const std::optional<std::string>& session_id);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct Member {
    Account account;
    std::string session_id;
    bool sees_own_tables = true;
    std::set<TableId> tables;
  };

  void send_lobby(const std::set<net::Socket*>& sockets);

  Lobby& lobby_;
  Attendance attendance_;
  Timer lobby_news_;
  std::map<net::Socket*, Member> members_;
  std::map<TableId, std::set<net::Socket*>> watchers_;
  std::set<net::Socket*> lobby_watchers_;
};

}  // namespace sixfold::server
