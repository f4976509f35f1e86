#pragma once

#include <atomic>
#include <csignal>
#include <thread>

namespace sixfold::cli {

/// While it lives, the first SIGINT, SIGTERM or SIGHUP sets a flag, and the second ends the
/// program. Make it before any other thread, as each inherits what it blocks.
class Interruption {
 public:
  explicit Interruption(std::atomic<bool>& flag);
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

 private:
  sigset_t signals_{};
  sigset_t old_mask_{};
  std::jthread watcher_;
};

}  // namespace sixfold::cli
