#pragma once

#include <map>
#include <set>

#include "server/lobby/lobby.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

struct OwnTurn {
  TableId table;
  std::optional<Millis> left;  ///< To make the move in; none without a clock.

  static constexpr JsonField json_fields[]{{.name = "left", .key = "left_ms"}};
};
BOOST_DESCRIBE_STRUCT(OwnTurn, (), (table, left))

/// What a subscriber hears: every game in which its account is to move.
struct OwnTurns {
  std::vector<OwnTurn> turns;
};
BOOST_DESCRIBE_STRUCT(OwnTurns, (), (turns))

/// Tells people where it is their move. The lobby's summaries leave that out, so that a move
/// changes none: this follows the games of only those who ask.
class Turns final : public TableObserver {
 public:
  /// Changes within this time go out as one message.
  static constexpr Millis interval = 200;

  Turns(Loop& loop, Directory& directory, Lobby& lobby)
      : loop_(loop), directory_(directory), lobby_(lobby) {}

  /// Tells the caller's turns soon, and again whenever they change.
  Result<void> watch(const Caller& caller, const Subscriber& subscriber);
  static void unwatch(const Subscriber& subscriber) { subscriber.release("turns", {}); }

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& /*id*/) override {}

 private:
  struct Game {
    int players = 0;    ///< Those who have asked.
    std::string mover;  ///< An account's id, or empty.
    std::optional<Time> deadline;
  };

  struct Player {
    std::set<TableId> games;
    Subscription changes;
  };

  void leave(const std::string& account_id);
  void update(const std::string& account_id, const TableId& id);
  void drop(const TableId& id);
  Awaitable<> look_at(TableId id);
  void tell_soon(const std::string& account_id);
  void tell(const std::string& account_id) const;

  Loop& loop_;
  Directory& directory_;
  Lobby& lobby_;
  boost::unordered_node_map<TableId, Game> games_;
  boost::unordered_node_map<std::string, Player> players_;
  Subscribers<Subscriber> subscribers_;
  std::set<std::string> due_;
  Timer telling_{loop_};
};

}  // namespace sixfold::server
