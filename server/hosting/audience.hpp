#pragma once

#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "server/accounts/open_sessions.hpp"
#include "server/accounts/session.hpp"
#include "server/hosting/directory.hpp"
#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

class Attendance;
class LobbyFeed;

/// Knows which sockets watch what, and tells them the news: one buffer for all who watch a table.
/// They hear each event once and in order, however the table moves between nodes.
class Audience final : public TableObserver {
 public:
  static constexpr std::size_t max_tables_per_socket = 32;

  using OnEvents = std::function<void(const Table& table, std::span<const Event> events)>;

  Audience(Loop& loop, Relay& relay, Directory& directory, Lobby& lobby,
           OpenSessions::FindEnded find_ended);
  ~Audience() override;

  /// A socket joins before it watches anything, and leaves before it is destroyed.
  void join(net::Socket& socket, const Session& session);
  void leave(net::Socket& socket);
  [[nodiscard]] std::size_t size() const { return members_.size(); }

  /// Sends the events after `after` now, and later ones as they are stored.
  Result<void> watch(net::Socket& socket, const Table& table, Seq after);
  void unwatch(net::Socket& socket, const TableId& id);

  /// As `watch` without a socket, from the table's next event on. The account, unless its id is
  /// empty, is at the table meanwhile. After `on_lost` the caller should start over.
  [[nodiscard]] Subscription follow(const Table& table, const std::string& account_id,
                                    OnEvents on_events, std::function<void()> on_lost);

  /// Calls `on_end` where a socket of this session would be closed.
  [[nodiscard]] Subscription attend(const Session& session, std::function<void()> on_end);

  /// Sends a message to all who watch a table, on every node.
  void tell(const TableId& id, std::string text);

  /// Tells this node's sockets at tables that are over what has become of an account that is named
  /// there. A live table has an event for that.
  void change_account(const std::string& was, const Account& account);

  /// Tells this node's sockets that the database has gone away, or is back.
  void set_available(bool available);

  /// Gives this node's sockets, and those that come later, the operator's word, or takes it back.
  void announce(const std::optional<std::string>& text);

  void watch_lobby(net::Socket& socket, LobbyQuery query);
  void unwatch_lobby(net::Socket& socket);

  /// Asks every client of this node to connect again.
  void dismiss() { sessions_.dismiss(); }

  /// As `dismiss`, and then each socket as it joins.
  void close();

  /// Closes the account's sockets that were opened with this login or token, or all of them, on
  /// every node.
  void end_sessions(const std::string& account_id, const std::optional<std::string>& session_id) {
    sessions_.end(account_id, session_id);
  }

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct Member {
    Account account;
    bool sees_own_tables = true;
    Subscription session;
    std::set<TableId> tables;
  };

  struct Room {
    Seq told = 0;
    std::set<net::Socket*> players;  ///< They hear first, so that no crowd delays the game.
    std::set<net::Socket*> spectators;
    std::map<std::string, Account> named;  ///< By id, once the table is over.
  };

  struct Follower {
    OnEvents on_events;
    std::function<void()> on_lost;
  };

  /// Those who are in the room already hear first what they have missed.
  Room& enter(const Table& table);
  void close_if_empty(const TableId& id);
  void tell_news(const Table& table);
  void tell_here(const TableId& id, std::string text);
  void tell_everyone(const net::SharedText& text);

  Relay& relay_;
  Directory& directory_;
  OpenSessions sessions_;
  std::unique_ptr<Attendance> attendance_;
  std::unique_ptr<LobbyFeed> lobby_;
  net::SharedText announcement_;
  bool available_ = true;
  bool closed_ = false;
  std::unordered_map<net::Socket*, Member> members_;
  std::unordered_map<TableId, Room> rooms_;
  Subscribers<Follower> followers_;
};

}  // namespace sixfold::server
