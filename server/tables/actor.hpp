#pragma once

#include <deque>
#include <functional>
#include <span>

#include "server/runtime/loop.hpp"
#include "server/tables/command.hpp"
#include "server/tables/event_log.hpp"
#include "server/tables/refusal.hpp"
#include "server/tables/table.hpp"

namespace sixfold::server {

/// Hears how a command ended, after its events are stored and told.
using OnExecuted = std::move_only_function<void(Refusable<Seq>)>;

/// Looks at a table. It sees stored events only, and must not keep the pointer.
using OnRead = std::move_only_function<void(Refusable<const Table*>)>;

/// Drives one table. It takes one piece of work at a time, and while the events of one are on
/// their way to the database it takes no other. So nobody learns of an event that a crash could
/// lose, neither by being told nor by asking.
class Actor {
 public:
  /// The directory's side of an actor.
  class Owner {
   public:
    virtual ~Owner() = default;

    /// These events, the table's last, are stored.
    virtual void on_committed(const Table& table, std::span<const Event> events) = 0;

    /// The actor has no work and never will. The owner may destroy it, but not within this call.
    virtual void on_done(const TableId& id) = 0;
  };

  /// Work past this is refused as `unavailable`.
  static constexpr std::size_t max_mailbox = 8192;

  /// A commit that takes longer than this counts as an outage, which no clock pays for.
  static constexpr Millis outage_time = 1000;

  Actor(TableId id, Loop& loop, EventLog& log, Owner& owner);

  /// Loads the table from the log. Until then, work waits.
  void load();

  /// Starts from a table that was already loaded.
  void restore(const StoredTable& stored);

  void execute(Command command, OnExecuted done);
  void read(OnRead done);

  /// While the database is away, work waits and no deadline passes. Afterwards the table resumes.
  void set_available(bool available, Time last_up);

  /// Whether `on_done` still holds: no work has come since.
  [[nodiscard]] bool done() const;

  /// Whether it held a live table and had to stop, as when another server took it.
  [[nodiscard]] bool lost() const { return failure_ && held_; }

 private:
  /// Runs with the table, or with the reason why there is none.
  using Work = std::move_only_function<void(Refusable<Table*>)>;
  using OnStored = std::move_only_function<void(Refusable<void>)>;

  void enqueue(Work work);
  void run();
  [[nodiscard]] bool can_work() const;
  [[nodiscard]] bool in_doubt() const;
  void set_timer();
  void note_outage(Time since);
  void fail(std::string message);

  /// Lets the table gain events, stores them, tells the owner, and then calls `then`.
  void change(const std::function<void()>& add_events, OnStored then = [](const auto&) {});
  void on_appended(EventLog::Appended outcome, Time began, OnStored then);

  EventLog& log_;
  Owner& owner_;
  Timer deadline_;
  Table table_;
  Epoch epoch_ = first_epoch;
  Seq committed_ = 0;
  std::deque<Work> mailbox_;
  std::optional<Refusal> failure_;
  std::optional<Time> outage_since_;  ///< Set until the table has resumed.
  bool busy_ = true;                  ///< Waiting for the database.
  bool held_ = false;
  bool paused_ = false;
  bool running_ = false;  ///< Within `run`, which work may re-enter by sending more.
};

}  // namespace sixfold::server
