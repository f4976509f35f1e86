#include "server/runtime/async.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/runtime/log.hpp"

namespace sixfold::server {

void spawn(Loop& loop, Awaitable<> work) {
  asio::co_spawn(loop.context(), std::move(work), [](const std::exception_ptr& failure, auto) {
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (const std::exception& error) {
      log::error("a task failed", {{"cause", error.what()}});
    }
  });
}

void spawn_essential(Loop& loop, asio::awaitable<void> work) {
  asio::co_spawn(loop.context(), std::move(work), [&loop](const std::exception_ptr& failure) {
    if (failure) loop.post([failure] { std::rethrow_exception(failure); });
  });
}

asio::awaitable<void> run_on(asio::thread_pool& threads, std::function<void()> work) {
  const auto call = [](std::function<void()> task) static -> asio::awaitable<void> {
    co_return task();
  };
  return asio::co_spawn(threads, call(std::move(work)), asio::use_awaitable);
}

asio::awaitable<void> sleep_for(Millis delay) {
  asio::steady_timer timer(co_await asio::this_coro::executor, std::chrono::milliseconds(delay));
  co_await timer.async_wait();
}

}  // namespace sixfold::server
