#include "server/bridges/terminal.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <semaphore>

#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <poll.h>
#include <unistd.h>

#include "engine-core/base/text.hpp"
#include "server/bridges/display.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr std::size_t max_typed_bytes = 1000;
constexpr int between_checks_ms = 100;

void write_line(std::FILE* stream, const std::string& line) {
  std::fputs((line + "\n").c_str(), stream);
  std::fflush(stream);
}

/// The next bytes of standard input, and none at its end or once `stop` is asked for.
std::string next_input(const std::stop_token& stop) {
  std::array<char, 4096> chunk{};
  while (!stop.stop_requested()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, between_checks_ms) <= 0) continue;
    const auto count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count >= 0) return {chunk.data(), static_cast<std::size_t>(count)};
    if (errno != EINTR && errno != EAGAIN) break;
  }
  return {};
}

}  // namespace

Terminal::Terminal() : on_stop_([this] { finish(); }), typed_(max_typed_bytes) {
  loop_.on_stop_signal([this] { on_stop_(); });
}

std::string Terminal::sanitized(std::string_view text) const {
  return printable(boost::replace_all_copy(std::string(text), secret_, "[hidden]"));
}

void Terminal::say(std::string_view text) const { write_line(stdout, sanitized(text)); }

void Terminal::show(std::string_view lines) const {
  for (const auto line : split(lines, '\n')) say(line);
}

void Terminal::warn(std::string_view text) const {
  write_line(stderr, "sixfold-bridge: " + sanitized(text));
}

// A thread does the reading, since the loop can wait neither on a file nor, without changing its
// mode for the shell too, on a terminal.
void Terminal::read_input(std::function<void(std::string_view)> on_line,
                          std::function<void()> on_end) {
  on_line_ = std::move(on_line);
  on_end_ = std::move(on_end);
  reader_ = std::jthread([this](const std::stop_token& stop) {
    const auto taken = std::make_shared<std::binary_semaphore>(0);
    for (bool more = true; more;) {
      const std::string bytes = next_input(stop);
      more = !bytes.empty();
      loop_.post([this, bytes, taken] {
        take_input(bytes);
        taken->release();
      });
      while (!taken->try_acquire_for(std::chrono::milliseconds(between_checks_ms))) {
        if (stop.stop_requested()) return;
      }
    }
  });
}

void Terminal::take_input(const std::string& bytes) {
  for (const auto& line : typed_.feed(bytes.empty() ? "\n" : bytes)) {
    if (status_) return;
    if (!line) {
      warn(line.error().message);
    } else if (const auto text = trim(*line); !text.empty()) {
      on_line_(text);
    }
  }
  if (bytes.empty()) on_end_();
}

void Terminal::finish() { status_ = status_.value_or(0); }

void Terminal::fail(std::string_view cause, int status) {
  if (status_) return;
  warn(cause);
  status_ = status;
}

void Terminal::spawn(Awaitable<> work) {
  const auto conclude = [this](const std::exception_ptr& thrown, const Result<void>& result) {
    if (thrown) std::rethrow_exception(thrown);
    if (result) return;
    fail(result.error().message,
         result.error().code == ErrorCode::unavailable ? exit_failed : exit_refused);
  };
  asio::co_spawn(loop_.context(), std::move(work), conclude);
}

int Terminal::run() {
  loop_.run_until([this] { return status_.has_value(); });
  return *status_;
}

std::pair<std::string_view, std::string_view> first_word(std::string_view line) {
  const auto word = line.substr(0, line.find_first_of(" \t"));
  return {word, trim(line.substr(word.size()))};
}

}  // namespace sixfold::server::bridges
