#include "engine-core/chess/uci/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace sixfold::uci {
namespace {

constexpr std::size_t longest_line = 65'536;

/// What a program needs in order to run. The rest of the environment may hold passwords.
bool is_harmless(std::string_view variable) {
  static constexpr auto kept = std::to_array<std::string_view>(
      {"PATH=", "HOME=", "LANG=", "LC_", "TZ=", "TMPDIR=", "LD_LIBRARY_PATH=", "CUDA_", "OMP_"});
  return std::ranges::any_of(kept, [&](auto lead) { return variable.starts_with(lead); });
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::string& program,
                                                const std::vector<std::string>& arguments) {
  // Unlike a pipe, a socket can be written without SIGPIPE when the child has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return refuse(ErrorCode::engine_failed,
                  "cannot start " + program + ": " + std::generic_category().message(errno));
  }
  // In a group of its own, a script can be killed together with the engine that it has started.
  auto child = ChildProcess::start({.program = program,
                                    .arguments = arguments,
                                    .input = ends[1],
                                    .output = ends[1],
                                    .inherits = is_harmless,
                                    .prepare = [] { return setpgid(0, 0) == 0; }});
  close(ends[1]);
  if (child) return std::make_unique<Process>(*std::move(child), ends[0]);
  close(ends[0]);
  return std::unexpected(child.error());
}

Process::~Process() {
  close(socket_);
  kill(-child_.id(), SIGKILL);
}

bool Process::send(std::string_view line) const {
  const std::string message = std::string(line) + '\n';
  return ::send(socket_, message.data(), message.size(), MSG_NOSIGNAL | MSG_DONTWAIT) ==
         std::ssize(message);
}

std::expected<std::string_view, Process::Failure> Process::read_line(Deadline deadline) {
  for (;;) {
    if (const auto end = buffer_.find('\n', consumed_); end != std::string::npos) {
      std::string_view line = std::string_view(buffer_).substr(consumed_, end - consumed_);
      consumed_ = end + 1;
      if (line.ends_with('\r')) line.remove_suffix(1);
      return line;
    }
    buffer_.erase(0, std::exchange(consumed_, 0));
    if (buffer_.size() > longest_line) return std::unexpected(Failure::endless_line);

    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return std::unexpected(Failure::silent);
    pollfd wait{.fd = socket_, .events = POLLIN};
    if (poll(&wait, 1, static_cast<int>(std::min<std::int64_t>(left.count(), 60'000))) <= 0) {
      continue;
    }
    std::array<char, 16'384> chunk;
    const ssize_t received = read(socket_, chunk.data(), chunk.size());
    if (received <= 0) return std::unexpected(Failure::ended);
    buffer_.append(chunk.data(), static_cast<std::size_t>(received));
  }
}

}  // namespace sixfold::uci
