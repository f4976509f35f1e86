#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "server/runtime/loop.hpp"

namespace sixfold::server {

/// A coroutine on the loop that gives a T, or throws. It starts when it is awaited or started, and
/// is destroyed with this object, at whatever point it has reached.
template <class T>
class [[nodiscard]] Async {
 public:
  struct Promise;
  using promise_type = Promise;
  using Handle = std::coroutine_handle<Promise>;

  struct Promise {
    struct Finish : std::suspend_always {
      // The task may destroy the coroutine, so it is moved out first.
      void await_suspend(Handle handle) noexcept { std::exchange(handle.promise().then, {})(); }
    };

    Async get_return_object() { return Async(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Finish final_suspend() noexcept { return {}; }
    void return_value(T returned) { value = std::move(returned); }
    void unhandled_exception() { failure = std::current_exception(); }

    std::optional<T> value;
    std::exception_ptr failure;
    Task then;
  };

  Async(Async&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Async() {
    if (handle_) handle_.destroy();
  }

  /// Runs it, and calls `then` when `result` is ready, which may be at once.
  void start(Task then) {
    handle_.promise().then = std::move(then);
    handle_.resume();
  }

  T result() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return *std::move(handle_.promise().value);
  }

  [[nodiscard]] bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> caller) { start(caller); }
  T await_resume() { return result(); }

 private:
  explicit Async(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace sixfold::server
