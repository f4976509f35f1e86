#pragma once

#include <string>
#include <string_view>

#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// Tells systemd how the server is, by the protocol of sd_notify(3). Without NOTIFY_SOCKET in the
/// environment it does nothing.
class Systemd {
 public:
  Systemd();
  Systemd(const Systemd&) = delete;
  Systemd& operator=(const Systemd&) = delete;
  ~Systemd();

  /// `status` is what `systemctl status` shows.
  void ready(std::string_view status) const;
  void reloading() const;
  void stopping() const;

  /// Pings the watchdog, if there is one and it is time. Call it often.
  void keep_alive();

 private:
  void send(const std::string& message) const;

  std::string socket_;
  int sender_ = -1;  ///< Kept open, so that running out of descriptors starves no watchdog.
  Millis ping_interval_ = 0;  ///< 0 with no watchdog.
  Time pinged_at_ = 0;
};

}  // namespace sixfold::server
