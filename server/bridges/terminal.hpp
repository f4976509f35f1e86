#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "server/bridges/lines.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server::bridges {

constexpr int exit_failed = 1;
constexpr int exit_refused = 2;

/// The error of a site that is away, or answers nonsense.
inline std::unexpected<Error> site_failure(std::string cause) {
  return refuse(ErrorCode::unavailable, std::move(cause));
}

/// A bridge's loop and its one way to the person who runs it. All output passes through here, so
/// none of it holds a control character or the secret.
class Terminal {
 public:
  Terminal();

  [[nodiscard]] Loop& loop() { return loop_; }

  /// One line on standard output.
  void say(std::string_view text) const;

  /// Several lines, of the program's own making.
  void show(std::string_view lines) const;

  /// One line on standard error.
  void warn(std::string_view text) const;

  /// Blanks this out wherever a site repeats it. An empty text hides nothing.
  void hide(std::string secret) { secret_ = std::move(secret); }

  /// Starts reading standard input. Lines come trimmed, and blank ones are left out.
  void read_input(std::function<void(std::string_view)> on_line, std::function<void()> on_end);

  /// Replaces what SIGINT and SIGTERM do, which at first is `finish`.
  void on_stop(std::function<void()> handler) { on_stop_ = std::move(handler); }

  // Each ends `run` after the present task. The first call decides the status.
  void finish();
  void fail(std::string_view cause, int status = exit_failed);

  /// Runs a coroutine that nobody waits for. Its error ends the program: with `exit_failed` if it
  /// is a `site_failure`, and else with `exit_refused`. Its exception leaves `run`.
  void spawn(Awaitable<> work);

  /// Runs the loop, and returns the exit status.
  int run();

 private:
  [[nodiscard]] std::string sanitized(std::string_view text) const;
  void take_input(const std::string& bytes);

  Loop loop_;
  std::string secret_;
  std::optional<int> status_;
  std::function<void()> on_stop_;
  std::function<void(std::string_view)> on_line_;
  std::function<void()> on_end_;
  Lines typed_;
  std::jthread reader_;
};

/// A line's first word, and the rest.
std::pair<std::string_view, std::string_view> first_word(std::string_view line);

}  // namespace sixfold::server::bridges
