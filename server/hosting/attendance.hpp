#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include <boost/unordered/unordered_node_map.hpp>

#include "server/hosting/reconnections.hpp"

namespace sixfold::server {

/// Who is at a table by way of one node.
struct Attendees {
  static constexpr std::string_view topic = "table.attendees";
  TableId table;
  std::set<std::string> players;
  std::size_t spectators = 0;

  [[nodiscard]] bool empty() const { return players.empty() && spectators == 0; }
};
BOOST_DESCRIBE_STRUCT(Attendees, (), (table, players, spectators))

/// Knows who watches each table, on any node. It tells the tables of this node when their
/// players go and come back, and counts those who only watch.
class Attendance final : public TableObserver {
 public:
  /// Changes are gathered for this long, so that reloading a page is no absence.
  static constexpr Millis settling_time = 1000;

  using OnCount = std::function<void(const TableId& id, std::size_t spectators)>;

  Attendance(Loop& loop, Relay& relay, Directory& directory, OnCount on_count);

  /// One more, or one less, of the account's subscribers watches the table.
  void arrive(const Table& table, const std::string& account_id);
  void depart(const TableId& id, const std::string& account_id);

  [[nodiscard]] bool has(const TableId& id, const std::string& account_id) const {
    const auto room = rooms_.find(id);
    return room != rooms_.end() && room->second.has(account_id);
  }

  /// After an outage that has cost everyone their socket: waits for them as after a restart.
  void expect_players();

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct Player {
    Account account;
    bool expected = false;  ///< Whether the table cares if this player is here.
    bool here = true;       ///< As the table has it.
    bool ready = false;     ///< For a game that has yet to start.
  };

  struct Room {
    Timer settling;
    std::map<std::string, int> watchers;  ///< On this node, by account.
    std::vector<Player> players;
    std::map<NodeId, Attendees> elsewhere;
    Attendees published;
    bool count_is_due = false;

    [[nodiscard]] Attendees attendees(const TableId& id) const;
    [[nodiscard]] bool has(const std::string& account_id) const;
  };

  void expect_players(const Table& table, const Room& room);
  Room& room_for(const TableId& id);
  Room& look_at(const Table& table);
  void settle_soon(const TableId& id, Room& room);
  void settle(const TableId& id);

  /// Tells the table and the other nodes what they have wrong: at once who is here, and only when
  /// that has settled who is not.
  void report(const TableId& id, Room& room, bool settled);

  /// A socket takes back its own word as it closes. This is for those that went with their node.
  void undo_ready(const TableId& id, const Player& player);

  void on_attendees(NodeId from, const Attendees& attendees);
  void on_link(const Relay::LinkChange& change);

  Loop& loop_;
  Relay& relay_;
  Directory& directory_;
  OnCount on_count_;
  Reconnections reconnections_;
  boost::unordered_node_map<TableId, Room> rooms_;
};

}  // namespace sixfold::server
