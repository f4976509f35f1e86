#include "engine-core/cli/interruption.hpp"

#include <chrono>
#include <cstdlib>
#include <optional>

namespace sixfold::cli {
namespace {

constexpr timespec between_checks{.tv_nsec = 20'000'000};

/// `timeout` signals both the program and its group, which is one request and not two.
constexpr std::chrono::seconds same_request{1};

/// The shell's exit status for a program that a signal ended.
constexpr int exit_by_signal = 128;

}  // namespace

Interruption::Interruption(std::atomic<bool>& flag) {
  sigemptyset(&signals_);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that is ignored, as under nohup, would be queued once it is blocked.
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&signals_, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals_, &old_mask_);
  watcher_ = std::jthread([this, &flag](const std::stop_token& token) {
    std::optional<std::chrono::steady_clock::time_point> first;
    while (!token.stop_requested()) {
      const int number = sigtimedwait(&signals_, nullptr, &between_checks);
      if (number < 0) continue;
      const auto now = std::chrono::steady_clock::now();
      if (first && now - *first > same_request) std::_Exit(exit_by_signal + number);
      first = first.value_or(now);
      flag = true;
    }
  });
}

Interruption::~Interruption() {
  watcher_ = {};
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

}  // namespace sixfold::cli
