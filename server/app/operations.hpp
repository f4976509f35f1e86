#pragma once

#include "server/app/probes.hpp"
#include "server/app/systemd.hpp"

namespace sixfold::server {

/// What a running server does for its operator: signals, notices to systemd, the probes, and the
/// log and metrics of requests.
class Operations {
 public:
  Operations(Site& site, net::Listener& secure);

  /// Answers a probe, or has the router answer. Either is counted and logged.
  asio::awaitable<net::Answer> handle(const net::Request& request);

  /// Takes over the signals, and tells systemd that the server is ready.
  void start();

  /// True from SIGINT or SIGTERM on. /readyz then says "draining", and systemd has been told.
  [[nodiscard]] bool stopping() const { return probes_.draining; }

 private:
  asio::awaitable<void> watch_loop();
  void stop();
  void hang_up();

  Site& site_;
  bool on_terminal_ = false;
  log::Throttle failures_;
  Systemd systemd_;
  CertificateWatch certificate_;
  Probes probes_{site_, certificate_};
};

}  // namespace sixfold::server
