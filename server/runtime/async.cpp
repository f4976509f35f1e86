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

asio::awaitable<void> sleep_for(Millis delay) {
  asio::steady_timer timer(co_await asio::this_coro::executor, std::chrono::milliseconds(delay));
  co_await timer.async_wait();
}

}  // namespace sixfold::server
