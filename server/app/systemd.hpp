#pragma once

#include <string>
#include <string_view>

#include <boost/scope/unique_fd.hpp>

#include "server/runtime/clock.hpp"

namespace sixfold::server {

/// Tells systemd how the server is, by the protocol of sd_notify(3). Without NOTIFY_SOCKET in the
/// environment it does nothing.
class Systemd {
 public:
  Systemd();

  /// `status` is what `systemctl status` shows.
  void ready(std::string_view status) const;
  void reloading() const;
  void stopping() const;

  /// Pings the watchdog, if there is one and it is time. Call it often.
  void keep_alive();

 private:
  void send(const std::string& message) const;

  std::string socket_;
  /// Kept open, so that running out of descriptors starves no watchdog.
  boost::scope::unique_fd sender_;
  Millis ping_interval_ = 0;  ///< 0 with no watchdog.
  Time pinged_at_ = 0;
};

}  // namespace sixfold::server
