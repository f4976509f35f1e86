#pragma once

#include <csignal>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <unistd.h>

#include "engine-core/base/error.hpp"

namespace sixfold {

/// Another program, which inherits only the descriptors named here, and no blocked or ignored
/// signal. This is the only user of Boost.Process, whose headers take long to compile.
class ChildProcess {
 public:
  struct Options {
    std::string program;  ///< A name without a slash is looked for on PATH.
    std::vector<std::string> arguments;
    int input = STDIN_FILENO;
    int output = STDOUT_FILENO;
    int error = STDERR_FILENO;
    int kept = -1;  ///< One more descriptor, which the child holds open.

    /// Chooses among the environment's "NAME=value".
    bool (*inherits)(std::string_view variable) = [](std::string_view) { return true; };

    std::vector<std::string> variables;  ///< More of those, which come first.

    /// Runs between fork and exec, so it may make only async-signal-safe calls. If it fails, errno
    /// says why.
    std::function<bool()> prepare = [] { return true; };

    int stop_signal = SIGKILL;
  };

  static Result<ChildProcess> start(const Options& options);

  ChildProcess(ChildProcess&&) noexcept;

  /// Sends the stop signal, and waits.
  ~ChildProcess();

  [[nodiscard]] pid_t id() const;
  bool running();

  /// Waits for the end, and says whether the exit status was 0.
  bool succeeds();

 private:
  struct State;
  explicit ChildProcess(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace sixfold
