#include "server/runtime/loop.hpp"

#include <csignal>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace sixfold::server {

namespace asio = boost::asio;

namespace {

void on_each(asio::signal_set& signals, std::function<void()> handler) {
  signals.async_wait([&signals, handler = std::move(handler)](auto error, int /*signal*/) {
    if (error) return;
    handler();
    on_each(signals, handler);
  });
}

}  // namespace

struct Loop::State {
  struct Context : asio::io_context {
    using execution_context::shutdown;
    using io_context::io_context;
  };

  Context context{1};
  asio::signal_set stop_signals{context.get_executor()};
  asio::signal_set hangups{context.get_executor()};
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

void Loop::post(Task task) { asio::post(context(), std::move(task)); }

void Loop::on_stop_signal(std::function<void()> handler) {
  for (const int signal : {SIGINT, SIGTERM}) state_->stop_signals.add(signal);
  on_each(state_->stop_signals, std::move(handler));
}

void Loop::on_hangup(std::function<void()> handler) {
  state_->hangups.add(SIGHUP);
  on_each(state_->hangups, std::move(handler));
}

void Loop::run_until(const std::function<bool()>& done) {
  const auto keep_waiting = asio::make_work_guard(context());
  state_->context.restart();
  while (!done()) state_->context.run_one();
}

void Loop::shut_down() { state_->context.shutdown(); }

asio::io_context& Loop::context() { return state_->context; }

struct Timer::State {
  asio::steady_timer timer;
  Task task;
  std::uint64_t generation = 0;  ///< Tells a wait that had already finished from the current one.
};

Timer::Timer(Loop& loop) : state_(std::make_shared<State>(asio::steady_timer(loop.context()))) {}

void Timer::start(Millis delay, Task task) {
  state_->task = std::move(task);
  state_->timer.expires_after(std::chrono::milliseconds(delay));
  state_->timer.async_wait([weak = std::weak_ptr(state_), generation = ++state_->generation](auto) {
    const auto state = weak.lock();
    if (state && state->generation == generation) std::exchange(state->task, nullptr)();
  });
}

void Timer::cancel() {
  ++state_->generation;
  state_->task = nullptr;
  state_->timer.cancel();
}

bool Timer::pending() const { return static_cast<bool>(state_->task); }

}  // namespace sixfold::server
