#pragma once

#include <map>
#include <set>

#include "server/lobby/lobby.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// Sends the lobby to the sockets that watch it. A change at an account's own tables goes to that
/// account alone. The public list goes round at a fixed number of bytes a second, so a crowd gets
/// it less often and costs no more.
class LobbyFeed {
 public:
  /// Changes within this time go out as one message.
  static constexpr Millis interval = 200;
  static constexpr std::size_t list_bytes_per_second = 16 << 20;

  LobbyFeed(Loop& loop, Lobby& lobby);

  /// Sends the lobby now and as it changes: the account's tables if there is one, and the public
  /// list if that is wanted.
  void watch(net::Socket& socket, std::optional<Account> account, bool listed);
  void unwatch(net::Socket& socket);

 private:
  struct Watcher {
    std::optional<Account> account;
    Subscription changes;
    std::uint64_t edition = 0;  ///< Of the list that it has.
  };

  void update_list();
  void continue_round();

  /// Returns the size of the message.
  std::size_t send(net::Socket& socket);

  Lobby& lobby_;
  std::map<net::Socket*, Watcher> watchers_;
  std::set<net::Socket*> list_readers_;
  std::set<net::Socket*> due_;  ///< Their own tables have changed.
  Timer own_news_;

  std::string list_;
  net::SharedText list_alone_;  ///< The message for all who have no table.
  std::uint64_t edition_ = 0;
  bool list_is_old_ = true;
  Timer round_;
  net::Socket* cursor_ = nullptr;  ///< The last reader that this round has reached.
  bool round_is_due_ = false;
};

}  // namespace sixfold::server
