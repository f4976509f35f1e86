#pragma once

#include <map>

#include "server/lobby/lobby.hpp"
#include "server/lobby/seek_pool.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

class Moderation;
class Players;

/// What a seeker hears, once.
struct SeekEnded {
  std::optional<TableId> table;  ///< Empty if the seek was replaced, or its table did not open.
};
BOOST_DESCRIBE_STRUCT(SeekEnded, (), (table))

/// Looking for a game. It sends this node's seeks to the leader's SeekPool, sends them again if
/// that has lost them, and tells the seekers how they end.
class Seeks {
 public:
  Seeks(Loop& loop, Relay& relay, Metrics& metrics, Lobby& lobby, Moderation& moderation,
        Players& players);

  /// Takes the place of the account's earlier seek, and lasts no longer than the subscriber. It
  /// fills in the seek's account, standing, origin and time.
  Awaitable<> start(const Caller& caller, Subscriber subscriber, Seek seek);

  /// Ends the account's seek, if it is this subscriber's and no table is being opened for it.
  void cancel(const Caller& caller, const Subscriber& subscriber);

  /// Ends the account's seek, wherever it was made.
  void forget(const std::string& account_id);

  /// Keeps a seek that the account has already from meeting the one whom it has just blocked.
  void block(const std::string& account_id, const std::string& other_id);

  [[nodiscard]] std::size_t size() const { return seekers_.size(); }

 private:
  struct Seeker {
    Subscriber subscriber;
    SeekNumber number = 0;
    std::optional<Seek> seek;  ///< Once it is in the pool.
    bool cancelled = false;    ///< It may have been matched all the same.
  };

  /// Refuses a seek that no match could satisfy, and fills in its sides.
  Result<void> check(Seek& seek);
  SeekNumber replace_seeker(const std::string& account_id, const Subscriber& subscriber);
  Awaitable<Standing> standing_for(const Seek& seek);
  void send_to_pool(const Seeker& seeker);
  void withdraw(const std::string& account_id, SeekNumber number);
  void on_ended(NodeId from, const EndSeek& end);
  void on_link(const Relay::LinkChange& change);
  [[nodiscard]] bool is_current(const std::string& account_id, SeekNumber number) const;

  Relay& relay_;
  Lobby& lobby_;
  Moderation& moderation_;
  Players& players_;
  SeekPool pool_;
  NodeId pooled_at_ = 0;  ///< The node that has this node's seeks.
  std::map<std::string, Seeker> seekers_;
  SeekNumber last_number_ = 0;
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  ///< Subscriptions may outlive this.
};

}  // namespace sixfold::server
