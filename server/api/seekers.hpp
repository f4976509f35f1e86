#pragma once

#include <map>

#include "server/lobby/doorway.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/net/http.hpp"

namespace sixfold::server {

/// Runs the matchmaker for the sockets that seek a game, opens the tables it finds, and tells them.
class Seekers {
 public:
  static constexpr Millis matching_interval = 250;

  using Done = std::move_only_function<void(Refusable<void>)>;

  Seekers(Loop& loop, Lobby& lobby, Doorway& doorway, People& people)
      : lobby_(lobby), doorway_(doorway), people_(people), matching_(loop) {}

  /// Takes the place of the account's earlier seek. `seek` needs no standing and no time.
  void start(net::Socket& socket, Seek seek, Done done);

  /// Ends the account's seek, if it is this socket's and no table is being opened for it.
  void cancel(const net::Socket& socket, const std::string& account_id);

  /// Forgets a socket that has closed.
  void leave(const net::Socket& socket, const std::string& account_id);

  /// Ends the account's seek, whichever socket made it.
  void forget(const std::string& account_id);

 private:
  struct Seeker {
    net::Socket* socket = nullptr;
    std::uint64_t number = 0;  ///< Tells a seek from a later one of the same account.
    bool matched = false;
  };

  void match_soon();
  void open(command::Create table);
  [[nodiscard]] bool is_current(const std::string& account_id, std::uint64_t number) const;

  Lobby& lobby_;
  Doorway& doorway_;
  People& people_;
  Timer matching_;
  Matchmaker matchmaker_;
  std::map<std::string, Seeker> seekers_;
  std::uint64_t started_ = 0;
};

}  // namespace sixfold::server
