#include "sixfold/cli/peer.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sixfold/base/search.hpp"
#include "sixfold/base/text.hpp"

namespace sixfold::cli {
namespace {

constexpr int greeting_timeout_s = 10;
constexpr int perft_timeout_s = 300;
constexpr int poll_ms = 100;
constexpr std::size_t longest_line = 65'536;

std::unexpected<Error> cannot_start(const std::string& program, int error) {
  return refuse(ErrorCode::invalid_file,
                "cannot start " + program + ": " + std::generic_category().message(error));
}

}  // namespace

Result<std::unique_ptr<Peer>> Peer::start(const std::string& program) {
  // Unlike a pipe, a socket can be written without SIGPIPE when the engine has died.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return cannot_start(program, errno);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::string first_argument = program;
  const std::array<char*, 2> arguments{first_argument.data(), nullptr};
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    return cannot_start(program, error);
  }

  auto peer = std::make_unique<Peer>(program, process, ends[0]);
  const auto name = peer->ask("uci", "id name ", greeting_timeout_s);
  if (!name) return std::unexpected(name.error());
  peer->name_ = *name;
  return peer;
}

Peer::~Peer() {
  close(socket_);
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

Result<void> Peer::set_position(const std::string& fen) {
  return ask("position fen " + fen + "\nisready", "readyok", greeting_timeout_s)
      .transform([](const std::string& /*rest*/) {});
}

Result<std::uint64_t> Peer::perft(int depth) {
  return ask("go perft " + std::to_string(depth), "Nodes searched:", perft_timeout_s)
      .transform([](const std::string& digits) {
        std::uint64_t nodes = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), nodes);
        return nodes;
      });
}

Result<std::string> Peer::ask(const std::string& command, std::string_view answer, int timeout_s) {
  const std::string message = command + "\n";
  bool open = send(socket_, message.data(), message.size(), MSG_NOSIGNAL) >= 0;
  SearchTimer timer({.time_ms = 1000 * timeout_s});
  while (open && !timer.expired() && unread_.size() <= longest_line) {
    if (const auto end = unread_.find('\n'); end != std::string::npos) {
      const std::string line = unread_.substr(0, end);
      unread_.erase(0, end + 1);
      if (line.starts_with(answer)) return std::string(trim(line.substr(answer.size())));
    } else if (pollfd wait{.fd = socket_, .events = POLLIN}; poll(&wait, 1, poll_ms) > 0) {
      std::array<char, 4096> chunk{};
      const ssize_t received = read(socket_, chunk.data(), chunk.size());
      open = received > 0;
      if (open) unread_.append(chunk.data(), static_cast<std::size_t>(received));
    }
  }
  return refuse(ErrorCode::invalid_file, name_ + " did not answer " + quote(command));
}

}  // namespace sixfold::cli
