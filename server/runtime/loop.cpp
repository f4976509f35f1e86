#include "server/runtime/loop.hpp"

#include <csignal>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace sixfold::server {

namespace asio = boost::asio;

struct Loop::State {
  asio::io_context context{1};
  asio::signal_set signals{context};
};

Loop::Loop() : state_(std::make_unique<State>()) {}
Loop::~Loop() = default;

void Loop::post(Task task) { asio::post(state_->context, std::move(task)); }

void Loop::on_stop_signal(std::function<void()> handler) {
  for (const int signal : {SIGINT, SIGTERM}) state_->signals.add(signal);
  struct sigaction hangup{};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    state_->signals.add(SIGHUP);
  state_->signals.async_wait([this, handler = std::move(handler)](auto error, int /*signal*/) {
    if (error) return;
    handler();
    on_stop_signal(handler);
  });
}

void Loop::run_until(const std::function<bool()>& done) {
  const auto keep_waiting = asio::make_work_guard(state_->context);
  state_->context.restart();
  while (!done()) state_->context.run_one();
}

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
