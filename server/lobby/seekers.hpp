#pragma once

#include <map>

#include "server/lobby/seek_pool.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// Keeps the seeks of this node's sockets in the pool, and tells the sockets how they end.
class Seekers {
 public:
  using Done = std::move_only_function<void(Result<void>)>;

  Seekers(Loop& loop, Relay& relay, Metrics& metrics, Lobby& lobby, Doorway& doorway,
          People& people);

  /// Takes the place of the account's earlier seek. `seek` needs no standing and no time.
  void start(net::Socket& socket, Seek seek, Done done);

  /// Ends the account's seek, if it is this socket's and no table is being opened for it.
  void cancel(const net::Socket& socket, const std::string& account_id);

  /// Forgets a socket that has closed.
  void leave(const net::Socket& socket, const std::string& account_id);

  /// Ends the account's seek, whichever socket made it.
  void forget(const std::string& account_id);

  /// Keeps a seek that the account has already from meeting the one whom it has just blocked.
  void block(const std::string& account_id, const std::string& other_id) {
    pool_.block(account_id, other_id);
  }

  [[nodiscard]] std::size_t size() const { return seekers_.size(); }

 private:
  struct Seeker {
    net::Socket* socket = nullptr;
    SeekPool::Number number = 0;
    std::optional<Seek> seek;  ///< Once it is in the pool.
    bool cancelled = false;    ///< It may have been matched all the same.
  };

  void on_ended(const std::string& account_id, SeekPool::Number number,
                const std::optional<TableId>& table);
  void on_blocked(const std::string& account_id, const std::string& other_id);
  void add_again();
  [[nodiscard]] bool is_current(const std::string& account_id, SeekPool::Number number) const;

  Lobby& lobby_;
  People& people_;
  SeekPool pool_;
  std::map<std::string, Seeker> seekers_;
  SeekPool::Number started_ = 0;
};

}  // namespace sixfold::server
