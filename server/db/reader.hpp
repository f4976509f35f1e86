#pragma once

#include <thread>

#include "server/db/database.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/log_throttle.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/work_queue.hpp"

namespace sixfold::server {

/// Runs every query but the appends, one at a time on a thread of its own, so that a slow read
/// never delays a move.
class Reader {
 public:
  /// A query past this is answered `unavailable`.
  static constexpr std::size_t max_waiting = 4096;

  Reader(Loop& loop, std::string address);
  ~Reader();

  /// A query that throws is run once more, on a new connection: it must be safe to repeat.
  template <class T>
  void ask(std::function<T(Database&)> query, Completion<T> done) {
    if (queue_.size() >= max_waiting) {
      on_overflow_();
      return refuse<T>(std::move(done));
    }
    queue_.push([this, query = std::move(query), done = std::move(done)]() mutable {
      Result<T> answer(std::unexpect);
      attempt([&] { answer = Result<void>().transform([&] { return query(database_); }); });
      loop_.post([answer = std::move(answer), done = std::move(done)]() mutable {
        done(std::move(answer));
      });
    });
  }

  /// Answers `unavailable` without asking.
  template <class T>
  void refuse(Completion<T> done) {
    loop_.post([done = std::move(done)]() mutable { done(unavailable()); });
  }

  [[nodiscard]] std::size_t waiting() const { return queue_.size(); }

  /// Sets what is called for each query that finds the queue full.
  void on_overflow(Task handler) { on_overflow_ = std::move(handler); }

  /// The connection, for blocking use before the first `ask`.
  Database& database() { return database_; }

 private:
  void attempt(const std::function<void()>& query);

  Loop& loop_;
  Database database_;
  log::Throttle failures_;
  Task on_overflow_ = [] {};
  WorkQueue<Task> queue_;
  std::jthread thread_;
};

}  // namespace sixfold::server
