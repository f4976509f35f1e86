#pragma once

#include <map>
#include <set>

#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// Sends the lobby to the sockets that watch it. A change at an account's own tables goes to that
/// account alone. The public lists go round at a fixed number of bytes a second, so a crowd gets
/// them less often and costs no more.
class LobbyFeed {
 public:
  /// Changes within this time go out as one message.
  static constexpr Millis interval = 200;
  static constexpr std::size_t list_bytes_per_second = 16 << 20;

  LobbyFeed(Loop& loop, Lobby& lobby);

  /// Sends the lobby now and as it changes: the account's tables if there is one, and the page of
  /// public tables that the query names, if any.
  void watch(net::Socket& socket, std::optional<Account> account, LobbyQuery query);
  void unwatch(net::Socket& socket);

 private:
  /// A page of public tables, made once for all who watch it.
  struct List {
    int readers = 0;
    std::uint64_t changes_seen = 0;
    std::uint64_t edition = 0;  ///< Rises when the text changes.
    std::string text;
    net::SharedText alone;  ///< The message for all who have no table.
  };

  struct Watcher {
    std::optional<Account> account;
    LobbyQuery query;
    Subscription changes;
    std::uint64_t edition = 0;  ///< Of the list that it has.
  };

  /// These two return what they cost, in bytes.
  std::size_t update_list(const TableFilter& filter);
  std::size_t send(net::Socket& socket);

  void start_round_soon();
  void continue_round();

  Lobby& lobby_;
  std::map<net::Socket*, Watcher> watchers_;
  std::set<net::Socket*> list_readers_;
  std::set<net::Socket*> due_;  ///< Their own tables have changed.
  Timer own_news_;

  std::map<TableFilter, List> lists_;
  std::uint64_t changes_ = 1;
  Timer round_;
  net::Socket* cursor_ = nullptr;  ///< The last reader that this round has reached.
  bool round_is_due_ = false;
};

}  // namespace sixfold::server
