#pragma once

#include "server/app/probes.hpp"
#include "server/app/systemd.hpp"
#include "server/http/router.hpp"
#include "server/runtime/log_throttle.hpp"

namespace sixfold::server {

/// What a running server does for its operator: signals, notices to systemd, the probes, and the
/// log and metrics of requests.
class Operations {
 public:
  /// `available` says whether tables can be played here: the database stores moves, and this node
  /// has its lease.
  Operations(Loop& loop, Metrics& metrics, const Config& config, OrderWatch& orders,
             net::Listener& secure, const FarmWatch& farm, std::function<bool()> available);

  /// Answers a probe, or has the router answer. Either is counted and logged.
  asio::awaitable<net::Answer> handle(Router& router, const net::Request& request);

  /// Takes over the signals, and tells systemd that the server is ready.
  void start();

  /// True from SIGINT or SIGTERM on. /readyz then says "draining", and systemd has been told.
  [[nodiscard]] bool stopping() const { return stopping_; }

 private:
  Awaitable<> pulse();
  void stop();
  void hang_up();

  Loop& loop_;
  Metrics& metrics_;
  bool stopping_ = false;
  bool on_terminal_ = false;
  log::Throttle failures_;
  Systemd systemd_;
  CertificateWatch certificate_;
  Probes probes_;
};

}  // namespace sixfold::server
