#pragma once

#include <functional>
#include <map>
#include <vector>

#include "server/tables/directory.hpp"

namespace sixfold::server {

/// Knows who has a socket at each table. It tells a table when its players go and come back, and
/// counts those who only watch.
class Attendance final : public TableObserver {
 public:
  /// Changes are gathered for this long, so that reloading a page is no absence.
  static constexpr Millis settling_time = 1000;

  using OnCount = std::function<void(const TableId& id, std::size_t spectators)>;

  Attendance(Loop& loop, Directory& directory, OnCount on_count)
      : loop_(loop), directory_(directory), on_count_(std::move(on_count)) {}

  /// One more, or one less, of the account's sockets watches the table.
  void arrive(const Table& table, const std::string& account_id);
  void depart(const TableId& id, const std::string& account_id);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct Player {
    Account account;
    bool expected = false;  ///< Whether the table cares if this player is here.
    bool here = true;       ///< As the table has it.
  };

  struct Room {
    Timer settling;
    std::map<std::string, int> sockets;  ///< By account.
    std::vector<Player> players;
    bool count_is_due = false;
  };

  Room& look_at(const Table& table);
  void settle_soon(const TableId& id, Room& room);
  void settle(const TableId& id);

  /// Tells the table of those players whose presence it has wrong.
  void report(const TableId& id, const Room& room, bool absences_too);

  Loop& loop_;
  Directory& directory_;
  OnCount on_count_;
  std::map<TableId, Room> rooms_;
};

}  // namespace sixfold::server
