#include "server/app/operations.hpp"

#include <chrono>

#include <unistd.h>

#include "server/http/responses.hpp"

namespace sixfold::server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Millis loop_check_interval = 100;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Outcome {
  std::string_view area;
  int status = 200;
};

Outcome outcome_of(const net::Request& request, const net::Answer& answer) {
  if (std::holds_alternative<net::StreamedResponse>(answer)) return {"stream"};
  const auto* response = std::get_if<net::Response>(&answer);
  if (response == nullptr) return {"socket", 101};
  if (Probes::serves(request)) return {"probe", response->status};
  return {request.path.starts_with("/api/") ? "api" : "files", response->status};
}

Reply show_health(const Call& /*call*/, Probes& probes) { co_return reply_with(probes.health()); }

/// At once, where a query would hang until TCP gives up.
asio::awaitable<net::Answer> turn_away(const net::Request& request) {
  net::Response response = error_response(request, unavailable().error());
  add_security_headers(response);
  co_return response;
}

}  // namespace

Operations::Operations(Site& site, net::Listener& secure)
    : site_(site),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      certificate_(site.loop, site.metrics, site.config, secure) {
  site.metrics.set("build_info", 1, {build_info().version, build_info().commit});
  site.metrics.watch("database_up", [this] { return probes_.database_fault() ? 0 : 1; });
  site.metrics.watch("open_reports", [&site] { return site.orders.latest().open_reports; });
  site.router.add("GET /api/v1/admin/health", Access::moderator, show_health, probes_);
}

asio::awaitable<net::Answer> Operations::handle(const net::Request& request) {
  const auto arrived = Clock::now();
  auto answering = Probes::serves(request) ? probes_.handle(request)
                   : site_.cut_off() && request.path.starts_with("/api/")
                       ? turn_away(request)
                       : site_.router.handle(request);
  net::Answer answer = co_await std::move(answering);

  const double seconds = seconds_since(arrived);
  const Outcome outcome = outcome_of(request, answer);
  const std::string status = std::to_string(outcome.status);
  site_.metrics.count("http_requests_total", {outcome.area, status});
  site_.metrics.observe("http_request_seconds", seconds, {outcome.area});

  const std::string ms = std::to_string(static_cast<int>(seconds * 1000));
  const log::Fields fields{{"request", request.id},
                           {"method", request.method},
                           {"path", request.path},
                           {"status", status},
                           {"ms", ms}};
  log::debug("answered a request", fields);
  // In an outage every request fails, and every client keeps asking.
  if (outcome.status >= 500 && outcome.area != "probe")
    failures_.warning("could not serve a request", fields);
  co_return answer;
}

void Operations::start() {
  site_.loop.on_stop_signal([this] { stop(); });
  site_.loop.on_hangup([this] { hang_up(); });
  systemd_.ready("Serving");
  spawn_essential(site_.loop, watch_loop());
}

/// Only a loop that turns pings the watchdog.
asio::awaitable<void> Operations::watch_loop() {
  while (true) {
    systemd_.keep_alive();
    const auto asleep = Clock::now();
    co_await sleep_for(loop_check_interval);
    const double late = seconds_since(asleep) - static_cast<double>(loop_check_interval) / 1000;
    site_.metrics.observe("loop_delay_seconds", std::max(0.0, late));
  }
}

void Operations::stop() {
  if (std::exchange(probes_.draining, true)) return;
  site_.metrics.set("draining", 1);
  systemd_.stopping();
}

void Operations::hang_up() {
  // The signal also means that the terminal has closed, which its owner expects to stop a server.
  if (on_terminal_ && isatty(STDERR_FILENO) == 0) stop();
  if (stopping()) return;
  systemd_.reloading();
  systemd_.ready(certificate_.reload().value_or("Serving"));
}

}  // namespace sixfold::server
