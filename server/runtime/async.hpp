#pragma once

#include <functional>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "engine-core/base/error.hpp"
#include "engine-core/base/try.hpp"
#include "server/runtime/loop.hpp"

// The server's one asynchronous style: whatever has to wait is a coroutine on the loop, and gives
// a value or an Error. An exception is a bug, or a fault of the machine.

namespace sixfold::server {

namespace asio = boost::asio;

/// It starts when it is awaited, so it takes by value what its caller may not keep.
template <class T = void>
using Awaitable = asio::awaitable<Result<T>>;

/// Resumes a suspended coroutine, which runs within the call up to its next wait. Call it once, on
/// the loop. Only the queues that coroutines wait in hold one.
template <class T>
using Completion = std::move_only_function<void(Result<T>)>;

/// Suspends, and gives `enqueue` the Completion with which to resume.
template <class T>
Awaitable<T> suspend(std::move_only_function<void(Completion<T>)> enqueue) {
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(Result<T>)>(
      [](auto handler, auto start) { start(std::move(handler)); }, asio::use_awaitable,
      std::move(enqueue));
}

/// Runs a coroutine that nobody waits for, and drops its result. From a task of the loop it starts
/// at once. If it is still waiting at the end, it is destroyed with the loop.
void spawn(Loop& loop, Awaitable<> work);

/// As `spawn`, for work that the server cannot do without: its exception ends the program.
void spawn_essential(Loop& loop, asio::awaitable<void> work);

/// Calls `work` on one of these threads, and resumes on the loop.
asio::awaitable<void> run_on(asio::thread_pool& threads, std::function<void()> work);

/// With no delay, it lets the loop's other tasks run first.
asio::awaitable<void> sleep_for(Millis delay);

inline std::unexpected<Error> unavailable() {
  return refuse(ErrorCode::unavailable, "the database is not answering");
}

}  // namespace sixfold::server
