#include "loadtest/local_server.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::load {
namespace {

/// The rest of the line that holds `label`, once it is whole.
std::optional<std::string_view> after(std::string_view text, std::string_view label) {
  const std::size_t start = text.find(label);
  const std::size_t end = text.find('\n', start);
  if (end == std::string_view::npos) return std::nullopt;
  return text.substr(0, end).substr(start + label.size());
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / "sixfold-load-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + path_);
  }
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

LocalServer::LocalServer(std::string program, std::string folder, std::string database)
    : program_(std::filesystem::absolute(std::move(program))),
      folder_(std::move(folder)),
      database_(std::move(database)) {
  if (access(program_.c_str(), X_OK) != 0) {
    throw server::SetupError("cannot run " + program_ + ". Name the server with --server");
  }
}

void LocalServer::start() {
  const server::File log(folder_ + "/server.log", O_WRONLY | O_CREAT | O_TRUNC);
  auto started = ChildProcess::start(
      {.program = "/usr/bin/env",
       // The tunables are those of the systemd unit.
       .arguments = {"GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000",
                     "SIXFOLD_DATABASE=" + database_, program_, "--data", folder_, "--port",
                     std::to_string(plain_.port), "--tls-port", std::to_string(secure_.port),
                     "--rate-scale", "100000", "--ai-tables", "200", "--backup-keep", "0"},
       .output = log.descriptor(),
       .error = log.descriptor(),
       // The environment could otherwise point the server at a real database, or open it to others.
       .inherits = [](std::string_view variable) { return !variable.starts_with("SIXFOLD_"); },
       // It ends with this program, even after `kill -9`.
       .prepare = [] { return prctl(PR_SET_PDEATHSIG, SIGINT) == 0; },
       .stop_signal = SIGINT});
  if (!started) throw std::runtime_error(started.error().message);
  process_.emplace(*std::move(started));
}

bool LocalServer::ready() {
  const bool running = process_->running();
  const std::string log = server::read_file(folder_ + "/server.log");
  if (!running) {
    constexpr std::size_t shown_bytes = 1000;
    throw std::runtime_error("the server has ended. The end of its log:\n" +
                             log.substr(log.size() - std::min(log.size(), shown_bytes)));
  }
  const auto plain = after(log, "Sixfold is ready at ");
  const auto secure = after(log, "With TLS: ");
  if (!plain || !secure) return false;
  plain_ = loopback_target(*plain);
  secure_ = loopback_target(*secure);
  return true;
}

void LocalServer::crash() {
  if (process_->running()) kill(pid(), SIGKILL);
  stop();
}

int LocalServer::database_pid() const {
  return std::stoi(server::read_file(folder_ + "/postgres/postmaster.pid"));
}

std::string LocalServer::database() const {
  return "host='" + folder_ + "/postgres' hostaddr='' port=5432 user=sixfold dbname=postgres";
}

}  // namespace sixfold::load
