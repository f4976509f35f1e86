#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "server/runtime/loop.hpp"

namespace sixfold::server::net {

class IoThread;

/// The threads among which a loop's connections are shared out.
class IoPool {
 public:
  IoPool(Loop& loop, int threads);
  IoPool(const IoPool&) = delete;
  IoPool& operator=(const IoPool&) = delete;

  /// The loop's unfinished work may refer to connections, so this ends that too.
  ~IoPool();

  /// Serves until the result is destroyed. The threads call `on_slow_reader` for each client that
  /// they drop for reading too slowly.
  [[nodiscard]] std::vector<std::jthread> start(const std::function<void()>& on_slow_reader);

  [[nodiscard]] Loop& loop() const { return loop_; }

  /// Each in turn.
  IoThread& next() { return *threads_[turn_++ % threads_.size()]; }

 private:
  Loop& loop_;
  std::vector<std::unique_ptr<IoThread>> threads_;
  std::size_t turn_ = 0;
};

}  // namespace sixfold::server::net
