#include "server/app/operations.hpp"

#include <chrono>

#include <unistd.h>

#include "server/app/build_info.hpp"

namespace sixfold::server {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Millis pulse_interval = 100;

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

}  // namespace

Operations::Operations(Loop& loop, Metrics& metrics, const Config& config, OrderWatch& orders,
                       net::Listener& secure, const FarmWatch& farm,
                       std::function<bool()> available)
    : loop_(loop),
      metrics_(metrics),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      certificate_(loop, metrics, config, secure),
      probes_(metrics, config, orders, certificate_, farm, std::move(available), stopping_) {
  metrics.set(Metrics::Gauge::build_info, 1, {build_info().version, build_info().commit});
  metrics.watch(Metrics::Gauge::database_up, [this] { return probes_.database_fault() ? 0 : 1; });
  metrics.watch(Metrics::Gauge::open_reports, [&orders] { return orders.latest().open_reports; });
}

asio::awaitable<net::Answer> Operations::handle(Router& router, const net::Request& request) {
  const auto arrived = Clock::now();
  auto answering = Probes::serves(request) ? probes_.handle(request) : router.handle(request);
  net::Answer answer = co_await std::move(answering);

  const double seconds = seconds_since(arrived);
  const Outcome outcome = outcome_of(request, answer);
  const std::string status = std::to_string(outcome.status);
  metrics_.count(Metrics::Counter::http_requests, {outcome.area, status});
  metrics_.observe(Metrics::Timing::http_request, seconds, {outcome.area});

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
  loop_.on_stop_signal([this] { stop(); });
  loop_.on_hangup([this] { hang_up(); });
  systemd_.ready("Serving");
  spawn(loop_, pulse());
}

/// Only a loop that turns pings the watchdog.
Awaitable<> Operations::pulse() {
  while (true) {
    systemd_.keep_alive();
    const auto asleep = Clock::now();
    co_await sleep_for(pulse_interval);
    const double late = seconds_since(asleep) - static_cast<double>(pulse_interval) / 1000;
    metrics_.observe(Metrics::Timing::loop_delay, std::max(0.0, late));
  }
}

void Operations::stop() {
  if (std::exchange(stopping_, true)) return;
  metrics_.set(Metrics::Gauge::draining, 1);
  systemd_.stopping();
}

void Operations::hang_up() {
  // The signal also means that the terminal has closed, which its owner expects to stop a server.
  if (on_terminal_ && isatty(STDERR_FILENO) == 0) stop();
  if (stopping_) return;
  systemd_.reloading();
  systemd_.ready(certificate_.reload().value_or("Serving"));
}

}  // namespace sixfold::server
