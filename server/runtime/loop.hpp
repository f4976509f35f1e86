#pragma once

#include <functional>
#include <memory>

#include "server/runtime/clock.hpp"

namespace boost::asio {
class io_context;
}

namespace sixfold::server {

using Task = std::move_only_function<void()>;

/// The one thread on which tables, the lobby and the other features live, so that none of them
/// needs a lock. Connections, and work that blocks (SQL, search), run elsewhere and post here.
class Loop {
 public:
  Loop();
  ~Loop();

  /// Queues a task. Any thread may call it.
  void post(Task task);

  /// Calls `handler` on each SIGINT and SIGTERM.
  void on_stop_signal(std::function<void()> handler);

  /// Calls `handler` on each SIGHUP.
  void on_hangup(std::function<void()> handler);

  /// Runs tasks until `done` is true after one of them.
  void run_until(const std::function<bool()>& done);

  /// Destroys all unfinished work, as the destructor would. The loop cannot run again.
  void shut_down();

  [[nodiscard]] boost::asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Runs one task later, on the loop. A task that was replaced or cancelled, or whose timer was
/// destroyed, never runs.
class Timer {
 public:
  explicit Timer(Loop& loop);

  void start(Millis delay, Task task);
  void cancel();
  [[nodiscard]] bool pending() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server
