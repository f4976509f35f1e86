#pragma once

#include <optional>

#include "server/runtime/async.hpp"

namespace sixfold::test {

/// Runs the tasks that the loop has queued so far.
inline void flush(server::Loop& loop) {
  bool flushed = false;
  loop.post([&] { flushed = true; });
  loop.run_until([&] { return flushed; });
}

template <class T>
server::Awaitable<> pass_result(server::Awaitable<T> work, auto on_result) {
  on_result(co_await std::move(work));
  co_return Result<void>();
}

/// Starts the work when the loop next runs, and calls `on_result` at its end.
template <class T>
void start(server::Loop& loop, server::Awaitable<T> work, auto on_result) {
  spawn(loop, pass_result<T>(std::move(work), std::move(on_result)));
}

template <class T>
Result<T> await(server::Loop& loop, server::Awaitable<T> work) {
  std::optional<Result<T>> result;
  start(loop, std::move(work), [&](Result<T> given) { result = std::move(given); });
  loop.run_until([&] { return result.has_value(); });
  return *std::move(result);
}

}  // namespace sixfold::test
