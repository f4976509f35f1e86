#pragma once

#include <functional>
#include <span>

#include "server/hosting/event_log.hpp"
#include "server/hosting/request.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// Drives one table. It takes one request at a time, and while the events of one are on their way
/// to the database it takes no other. So nobody learns of an event that a crash could lose,
/// neither by being told nor by asking.
class Actor {
 public:
  /// The directory's side of an actor.
  class Owner {
   public:
    virtual ~Owner() = default;

    /// These events, the table's last, are stored.
    virtual void on_committed(const Table& table, std::span<const Event> events) = 0;

    /// Another node has just created the table that this one meant to. It must be loaded again.
    virtual void on_forestalled(const TableId& id) = 0;

    /// The actor has no work and never will. The owner may destroy it, but not within this call.
    virtual void on_done(const TableId& id) = 0;
  };

  /// A commit that takes longer than this counts as an outage, after which play resumes.
  static constexpr Millis outage_time = 1000;

  /// Requests wait until `restore` or `abandon`.
  Actor(TableId id, Loop& loop, EventLog& log, Metrics& metrics, Owner& owner);

  void restore(const StoredTable& stored);

  /// Refuses all that waits and all that comes.
  void abandon(Error why);

  void submit(TableRequest request);
  TableRequests take_requests() { return std::exchange(mailbox_, {}); }

  /// While the database is away, work waits and no deadline passes. Afterwards the table resumes.
  void set_available(bool available, Time last_up);

  /// Gives back the time since this moment, as after an outage.
  void excuse(Time since);

  /// Whether `on_done` still holds: no work has come since.
  [[nodiscard]] bool done() const;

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
  /// A command whose events are on their way to the database.
  struct Current {
    TableRequest request;
    Result<Seq> result;
  };

  void run();
  void serve(TableRequest request);
  [[nodiscard]] bool can_work() const { return !loading_ && !storing_ && (!paused_ || failure_); }
  [[nodiscard]] bool in_doubt() const;
  void set_timer();
  void note_outage(Time since);
  void fail(std::string message);

  /// Lets the table gain events, and starts to store them.
  void change(const std::function<void()>& add_events);
  void on_committed();
  void on_fenced();
  void on_refused();

  EventLog& log_;
  Metrics& metrics_;
  Owner& owner_;
  Timer alarm_;
  Time alarm_time_ = 0;
  Table table_;
  Epoch epoch_ = first_epoch;
  Seq committed_ = 0;
  TableRequests mailbox_;
  std::optional<Current> current_;
  std::optional<Error> failure_;
  std::optional<Time> outage_since_;  ///< Set until the table has resumed.
  bool loading_ = true;
  bool storing_ = false;
  bool held_ = false;
  bool damaged_ = false;
  bool refused_ = false;
  bool paused_ = false;
  bool running_ = false;  ///< Within `run`, which work may re-enter by sending more.
};

}  // namespace sixfold::server
