#pragma once

#include <deque>
#include <set>
#include <vector>

#include <boost/unordered/unordered_node_map.hpp>

#include "server/hosting/actor.hpp"
#include "server/hosting/mirrors.hpp"
#include "server/runtime/backoff.hpp"

namespace sixfold::server {

class TableObserver {
 public:
  virtual ~TableObserver() = default;

  /// These events, the table's last, are stored. When a table is loaded, they are all of its
  /// events.
  virtual void on_events(const Table& table, std::span<const Event> events) = 0;

  /// This server had to stop driving the table.
  virtual void on_lost(const TableId& id) = 0;

  /// This server is giving the table to another, with all of its events stored. A follower goes on
  /// hearing of it.
  virtual void on_released(const TableId& id) { on_lost(id); }
};

/// The way to any table, on whichever node it lives. A live table has an actor on one node, and a
/// mirror on each other node that asks about it. Others are loaded when asked for, and dropped
/// when they have answered.
class Directory final : private Actor::Owner {
 public:
  /// Another node that sends a request here believes that the table is here, so it goes no further.
  enum class From { here, other_node };

  Directory(Loop& loop, EventLog& log, Relay& relay, Metrics& metrics);

  /// An observer sees the tables that this node drives, so each event is seen on one node.
  void add_observer(TableObserver& observer) { observers_.push_back(&observer); }

  /// A follower sees the mirrors too. When a table moves it sees events again, or only the last of
  /// those that are new to it.
  void add_follower(TableObserver& follower);

  enum class Keeper { audience, turns };

  /// Whether followers must go on hearing of a live table, wherever it goes, for this one's sake.
  void keep(const TableId& id, Keeper keeper, bool kept);

  /// Takes in a table that this node has taken over.
  void adopt(StoredTable stored);

  /// Loads those of these tables, which the database says are this node's, that have no actor.
  void recover(std::span<const TableId> ids);

  /// Stops driving this many tables, or fewer, and first those that nobody follows here. Their
  /// requests wait until `find_again`, by when another node may hold them.
  std::vector<TableId> release(std::size_t count);
  void find_again(std::span<const TableId> ids);

  /// Stops driving every table, since the lease that they were held under has ended.
  void abandon_all();

  /// As Actor::set_available, for every table.
  void set_available(bool available, Time last_up);

  /// As Actor::excuse, if this node drives the table.
  void excuse(const TableId& id, Time since);

  /// Whether the table is in memory. Any other must be read and replayed for each request.
  [[nodiscard]] bool holds(const TableId& id) const {
    return actors_.contains(id) || mirrors_.contains(id);
  }

  /// Whether this node drives the table.
  [[nodiscard]] bool owns(const TableId& id) const;
  [[nodiscard]] std::size_t owned() const;

  /// As Actor::table, if this node drives the table; or null.
  [[nodiscard]] const Table* peek(const TableId& id) const {
    return owns(id) ? &actors_.at(id).table() : nullptr;
  }

  /// Whether the table has lately stopped here for a fault of its own.
  [[nodiscard]] bool stopped(const TableId& id) const { return stops_.contains(id); }

  /// Gives the table's last event, once the command's events are stored and told. A table takes
  /// commands and reads in the order in which they are awaited.
  Awaitable<Seq> execute(TableId id, Command command, From from = From::here);

  /// As `execute`, with no coroutine. `done` may be called within this call.
  void execute(const TableId& id, Command&& command, Completion<Seq> done);

  /// As `execute`, when nobody waits for the result.
  void send(const TableId& id, Command command);

  /// The table, with every event that anyone has been told of, and none that is not stored. It
  /// stays so until the caller's next `co_await`, after which the pointer is invalid.
  Awaitable<const Table*> read(TableId id, From from = From::here);

 private:
  /// A table that has stopped would most likely stop again, so it is loaded only after a pause.
  struct Stop {
    static constexpr Millis longest_pause = 30'000;

    Error error;
    Time until = 0;
    Backoff pauses{1000, longest_pause};
  };

  /// The stop whose pause has not ended, if there is one.
  [[nodiscard]] const Stop* pause_of(const TableId& id) const;

  void on_committed(const Table& table, std::span<const Event> events) override;
  void reload(const TableId& id) override { spawn(loop_, load(id)); }
  void on_done(const TableId& id) override;
  void schedule(Actor& actor) override;

  void submit(const TableId& id, TableRequest&& request);
  Actor& add_actor(const TableId& id);
  Actor& actor(const TableId& id);
  Awaitable<> load(TableId id);
  void mirror(StoredTable stored);
  void relocate(const TableId& id, TableRequests requests);
  Awaitable<> refresh(TableId id);
  void sweep();
  void tell_followers(const Table& table, std::span<const Event> events);

  Loop& loop_;
  EventLog& log_;
  Metrics& metrics_;
  std::vector<TableObserver*> observers_;
  std::vector<TableObserver*> followers_;
  boost::unordered_node_map<TableId, Actor> actors_;
  std::deque<Actor*> runnable_;  ///< The first is running.
  Mirrors mirrors_;
  std::array<TableIds, 2> kept_by_;  ///< By Keeper.
  TableIds kept_;                    ///< By either.
  std::set<TableId> damaged_;        ///< Loaded only when asked for.
  boost::unordered_node_map<TableId, Stop> stops_;
  std::optional<Time> paused_since_;
  Timer sweeping_;
};

}  // namespace sixfold::server
