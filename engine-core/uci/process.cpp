#include "sixfold/uci/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sixfold::uci {
namespace {

constexpr std::size_t longest_line = 65'536;

std::unexpected<Error> cannot_start(const std::string& program, int error) {
  return refuse(ErrorCode::engine_failed,
                "cannot start " + program + ": " + std::generic_category().message(error));
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::string& program,
                                                const std::vector<std::string>& arguments) {
  // Unlike a pipe, a socket can be written without SIGPIPE when the child has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return cannot_start(program, errno);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::vector<std::string> texts{program};
  texts.insert(texts.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  // In a group of its own, the child gets no Ctrl-C that is meant for us, and what it starts can be
  // killed with it. The signals that we block are no business of the child's.
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t id = 0;
  const int error =
      posix_spawnp(&id, program.c_str(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    return cannot_start(program, error);
  }
  return std::make_unique<Process>(id, ends[0]);
}

Process::~Process() {
  close(socket_);
  kill(-id_, SIGKILL);
  // In case it has left its group.
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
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
