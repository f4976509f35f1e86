#pragma once

#include <span>

#include "server/hosting/event_log.hpp"
#include "server/hosting/request.hpp"

namespace sixfold::server {

/// Drives one table. It takes one request at a time, and while the events of one are on their way
/// to the database it takes no other. So nobody learns of an event that a crash could lose,
/// neither by being told nor by asking.
///
/// It is a state machine and no coroutine, since a move's frames would have left the processor's
/// caches by the time that its commit is answered.
class Actor {
 public:
  /// The directory's side of an actor.
  class Owner {
   public:
    virtual ~Owner() = default;

    /// These events, the table's last, are stored.
    virtual void on_committed(const Table& table, std::span<const Event> events) = 0;

    /// The table that this actor took to be new may exist.
    virtual void reload(const TableId& id) = 0;

    /// The actor has no work and never will. The owner may destroy it, but not within this call.
    virtual void on_done(const TableId& id) = 0;

    /// Calls `run` on an actor that has work, before the loop's next task.
    virtual void schedule(Actor& actor) = 0;
  };

  /// A commit that takes longer than this counts as an outage, after which play resumes.
  static constexpr Millis outage_time = 1000;

  /// Requests wait until `restore`.
  Actor(TableId id, Loop& loop, EventLog& log, Metrics& metrics, Owner& owner);

  void restore(StoredTable stored);

  /// In place of `restore`, for a table whose first request creates it. That spares a query, since
  /// the first commit finds out if the table exists.
  void assume_new();

  /// Works until there is nothing to do, or a commit to wait for.
  void run();

  /// Refuses all that waits and all that comes.
  void abandon(Error why);

  void submit(TableRequest&& request);
  TableRequests take_requests() { return std::exchange(mailbox_, {}); }

  /// While the database is away, work waits and no deadline passes. Afterwards the table resumes.
  void set_available(bool available, Time last_up);

  /// Gives back the time since this moment, as after an outage.
  void excuse(Time since);

  /// Whether `on_done` still holds: no work has come since.
  [[nodiscard]] bool done() const {
    return idle_ && mailbox_.empty() && (failure_ || !table_.live());
  }

  /// Whether it drives a game in play and has nothing in hand, so that it may be destroyed.
  [[nodiscard]] bool at_rest() const {
    return idle_ && mailbox_.empty() && active() && !outage_since_ &&
           table_.status() == Status::playing;
  }

  /// With any events that are on their way to the database, so nobody may be told of it.
  [[nodiscard]] const Table& table() const { return table_; }

  [[nodiscard]] bool loading() const { return loading_; }
  [[nodiscard]] bool failed() const { return failure_.has_value(); }
  [[nodiscard]] bool damaged() const { return damaged_; }

  /// What it refuses with, if it has stopped for a damaged log or for events that cannot be stored.
  [[nodiscard]] std::optional<Error> own_fault() const {
    return damaged_ || refused_ ? failure_ : std::nullopt;
  }

  /// Whether it drives a live table, or did until the table ended.
  [[nodiscard]] bool driving() const { return held_ && !failure_; }

  /// Whether it held a live table and had to stop, as when another server took it.
  [[nodiscard]] bool lost() const { return held_ && failure_; }

 private:
  void serve_next();
  void answer(Result<Seq> result);

  /// Starts to store the events that the table has gained. False if there are none.
  bool commit();
  void on_appended(EventLog::Appended outcome);
  void tell_committed();
  void excuse_commit(std::span<const Event> events);
  void note_outage(Time since);

  [[nodiscard]] bool active() const { return !paused_ && !failure_; }
  [[nodiscard]] bool in_doubt() const;
  void wake();
  void set_alarm();

  void reload();
  void on_fenced();
  void on_damaged(std::string_view cause);

  EventLog& log_;
  Metrics& metrics_;
  Owner& owner_;
  Timer alarm_;
  std::optional<Time> alarm_time_;
  bool alarm_rang_ = false;
  Table table_;
  Epoch epoch_ = first_epoch;
  Seq committed_ = 0;
  eventlog::LogEncoder encoder_;
  TableRequests mailbox_;
  std::optional<Result<Seq>> result_;  ///< Of the first request, while its commit is under way.
  std::optional<Error> failure_;
  std::optional<Time> outage_since_;  ///< Set until the table has resumed.
  bool loading_ = true;
  bool assumed_new_ = false;
  bool committing_ = false;
  bool idle_ = false;  ///< It waits for work.
  bool held_ = false;
  bool damaged_ = false;
  bool refused_ = false;
  bool paused_ = false;
};

}  // namespace sixfold::server
