#include "engine-core/chess/uci/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sixfold::uci {
namespace {

constexpr std::size_t longest_line = 65'536;

std::unexpected<Error> cannot_start(const std::string& program, int error) {
  return refuse(ErrorCode::engine_failed,
                "cannot start " + program + ": " + std::generic_category().message(error));
}

/// What a program needs in order to run. The rest of the environment may hold passwords.
std::vector<char*> harmless_environment() {
  static constexpr auto kept = std::to_array<std::string_view>(
      {"PATH=", "HOME=", "LANG=", "LC_", "TZ=", "TMPDIR=", "LD_LIBRARY_PATH=", "CUDA_", "OMP_"});
  std::vector<char*> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    if (std::ranges::any_of(kept, [&](auto lead) { return variable.starts_with(lead); })) {
      variables.push_back(*each);
    }
  }
  variables.push_back(nullptr);
  return variables;
}

// Between fork and exec only async-signal-safe calls are allowed. posix_spawn would need no such
// care, but before glibc 2.34 it cannot close the descriptors that libraries open without CLOEXEC.

void close_from(int first) {
  constexpr long close_range_call = 436;  // Linux 5.9, which is newer than the toolchain's headers.
  if (syscall(close_range_call, first, ~0U, 0) == 0) return;
  for (int descriptor = first, end = getdtablesize(); descriptor < end; ++descriptor) {
    close(descriptor);
  }
}

void reset_signals() {
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

/// Writes errno to `report` if the program cannot be run. A successful exec closes it.
[[noreturn]] void become(char* const* arguments, char* const* environment, int socket, int report) {
  constexpr int kept_report = STDERR_FILENO + 1;
  // In a group of its own, a script can be killed together with the engine that it has started.
  if (setpgid(0, 0) == 0 && dup2(socket, STDIN_FILENO) >= 0 && dup2(socket, STDOUT_FILENO) >= 0 &&
      dup2(report, kept_report) >= 0 && fcntl(kept_report, F_SETFD, FD_CLOEXEC) == 0) {
    report = kept_report;
    close_from(kept_report + 1);
    reset_signals();
    execvpe(arguments[0], arguments, environment);
  }
  const int error = errno;
  std::ignore = write(report, &error, sizeof error);
  _exit(1);
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(const std::string& program,
                                                const std::vector<std::string>& arguments) {
  std::vector<std::string> texts{program};
  texts.insert(texts.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  const std::vector<char*> environment = harmless_environment();

  // Unlike a pipe, a socket can be written without SIGPIPE when the child has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return cannot_start(program, errno);
  }
  std::array<int, 2> report{-1, -1};
  const pid_t id = pipe2(report.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (id == 0) become(pointers.data(), environment.data(), ends[1], report[1]);
  int error = id < 0 ? errno : 0;
  close(ends[1]);
  close(report[1]);
  if (id > 0) std::ignore = TEMP_FAILURE_RETRY(read(report[0], &error, sizeof error));
  close(report[0]);
  if (error == 0) return std::make_unique<Process>(id, ends[0]);
  close(ends[0]);
  if (id > 0) waitpid(id, nullptr, 0);
  return cannot_start(program, error);
}

Process::~Process() {
  close(socket_);
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may have left the group.
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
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
