#include "server/app/systemd.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <system_error>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "server/app/config.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// So that two may come late.
constexpr int pings_per_timeout = 4;

}  // namespace

Systemd::Systemd() : socket_(variable("NOTIFY_SOCKET")) {
  if (socket_.empty()) return;
  sender_.reset(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const std::string watched = variable("WATCHDOG_PID");
  if (!watched.empty() && watched != std::to_string(getpid())) return;
  const std::string timeout = variable("WATCHDOG_USEC");
  std::int64_t microseconds = 0;
  std::from_chars(timeout.data(), timeout.data() + timeout.size(), microseconds);
  if (microseconds <= 0) return;
  ping_interval_ = std::max<Millis>(1, microseconds / 1000 / pings_per_timeout);
}

void Systemd::ready(std::string_view status) const {
  send("READY=1\nSTATUS=" + std::string(status.substr(0, status.find('\n'))));
}

void Systemd::reloading() const {
  using namespace std::chrono;
  const auto moment = duration_cast<microseconds>(steady_clock::now().time_since_epoch());
  send("RELOADING=1\nMONOTONIC_USEC=" + std::to_string(moment.count()));
}

void Systemd::stopping() const { send("STOPPING=1\nSTATUS=Draining"); }

void Systemd::keep_alive() {
  if (ping_interval_ == 0 || now() - pinged_at_ < ping_interval_) return;
  pinged_at_ = now();
  send("WATCHDOG=1");
}

void Systemd::send(const std::string& message) const {
  if (socket_.empty()) return;
  sockaddr_un address{.sun_family = AF_UNIX};
  const std::size_t length = socket_.copy(address.sun_path, sizeof address.sun_path);
  if (socket_.starts_with('@')) address.sun_path[0] = 0;  // A name in the abstract namespace.

  if (sendto(sender_.get(), message.data(), message.size(), MSG_NOSIGNAL,
             reinterpret_cast<const sockaddr*>(&address),
             static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + length)) < 0) {
    log::warning("cannot notify systemd", {{"cause", std::generic_category().message(errno)}});
  }
}

}  // namespace sixfold::server
