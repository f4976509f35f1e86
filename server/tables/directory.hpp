#pragma once

#include <map>
#include <vector>

#include "server/tables/actor.hpp"

namespace sixfold::server {

/// Follows every table that this server holds.
class TableObserver {
 public:
  virtual ~TableObserver() = default;

  /// These events, the table's last, are stored. When a live table is loaded, they are all of its
  /// events.
  virtual void on_events(const Table& table, std::span<const Event> events) = 0;

  /// This server no longer holds the table, and will report no more of it.
  virtual void on_lost(const TableId& id) = 0;
};

/// Finds a table's actor by its id. Live tables stay in memory; others are loaded when asked for,
/// and dropped when they have answered.
class Directory final : private Actor::Owner {
 public:
  Directory(Loop& loop, EventLog& log) : loop_(loop), log_(log) {}

  void add_observer(TableObserver& observer) { observers_.push_back(&observer); }

  /// Takes in a table that was live before a restart. It resumes at `set_available(true)`, so that
  /// no clock runs while the others are still being read.
  void restore(const StoredTable& stored, Time last_up);

  /// As Actor::set_available, for every table.
  void set_available(bool available, Time last_up);

  /// Whether the table is in memory. Any other must be read and replayed for each question.
  [[nodiscard]] bool holds(const TableId& id) const { return actors_.contains(id); }

  void execute(const TableId& id, Command command, OnExecuted done);
  void read(const TableId& id, OnRead done);

 private:
  void on_committed(const Table& table, std::span<const Event> events) override;
  void on_done(const TableId& id) override;
  Actor& add_actor(const TableId& id);
  Actor& actor(const TableId& id);

  Loop& loop_;
  EventLog& log_;
  std::vector<TableObserver*> observers_;
  std::map<TableId, Actor> actors_;
};

}  // namespace sixfold::server
