#include "server/app/operations.hpp"

#include <chrono>

#include <unistd.h>

#include "server/app/build_info.hpp"
#include "server/app/certificate_watch.hpp"
#include "server/app/operator_news.hpp"
#include "server/app/probes.hpp"
#include "server/app/supervisor.hpp"
#include "server/runtime/log_throttle.hpp"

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

void record(Metrics& metrics, log::Throttle& failures, const net::Request& request, Outcome outcome,
            double seconds) {
  const std::string status = std::to_string(outcome.status);
  metrics.count(Metrics::Counter::http_requests, {outcome.area, status});
  metrics.observe(Metrics::Timing::http_request, seconds, {outcome.area});

  const std::string ms = std::to_string(static_cast<int>(seconds * 1000));
  const log::Fields fields{{"request", request.id},
                           {"method", request.method},
                           {"path", request.path},
                           {"status", status},
                           {"ms", ms}};
  log::debug("answered a request", fields);
  // In an outage every request fails, and every client keeps asking.
  if (outcome.status >= 500 && outcome.area != "probe")
    failures.warning("could not serve a request", fields);
}

}  // namespace

struct Operations::State {
  State(Loop& on, Metrics& counted, const Config& config, const std::string& database,
        net::Listener& secure, const FarmWatch& farm, Hooks given)
      : loop(on),
        metrics(counted),
        hooks(std::move(given)),
        certificate(loop, metrics, config, secure),
        news(loop, metrics, database, config.expiry, hooks),
        probes(metrics, config, news, certificate, farm, hooks.available, stopping) {
    metrics.watch(Metrics::Gauge::database_up, [this] { return probes.database_fault() ? 0 : 1; });
  }

  /// Only a loop that turns feeds the watchdog.
  void pulse() {
    supervisor.keep_alive();
    pulse_timer.start(pulse_interval, [this, asked = Clock::now()] {
      const double late = seconds_since(asked) - static_cast<double>(pulse_interval) / 1000;
      metrics.observe(Metrics::Timing::loop_delay, std::max(0.0, late));
      pulse();
    });
  }

  asio::awaitable<net::Answer> handle(const net::RequestHandler& handler,
                                      const net::Request& request) {
    const auto arrived = Clock::now();
    auto answering = Probes::serves(request) ? probes.handle(request) : handler(request);
    net::Answer answer = co_await std::move(answering);
    record(metrics, failures, request, outcome_of(request, answer), seconds_since(arrived));
    co_return answer;
  }

  void stop() {
    if (std::exchange(stopping, true)) return;
    metrics.set(Metrics::Gauge::draining, 1);
    supervisor.stopping();
  }

  void hang_up() {
    // The signal also means that the terminal has closed, which its owner expects to stop a server.
    if (on_terminal && isatty(STDERR_FILENO) == 0) stop();
    if (stopping) return;
    supervisor.reloading();
    supervisor.ready(certificate.reload().value_or("Serving"));
  }

  Loop& loop;
  Metrics& metrics;
  Hooks hooks;
  bool stopping = false;
  bool on_terminal = isatty(STDERR_FILENO) == 1;
  log::Throttle failures;
  Supervisor supervisor;
  Timer pulse_timer{loop};
  CertificateWatch certificate;
  OperatorNews news;
  Probes probes;
};

Operations::Operations(Loop& loop, Metrics& metrics, const Config& config,
                       const std::string& database, net::Listener& secure, const FarmWatch& farm,
                       Hooks hooks)
    : state_(std::make_unique<State>(loop, metrics, config, database, secure, farm,
                                     std::move(hooks))) {
  metrics.set(Metrics::Gauge::build_info, 1, {build_info().version, build_info().commit});
}

Operations::~Operations() = default;

net::RequestHandler Operations::wrap(net::RequestHandler handler) {
  return std::bind_front(&State::handle, state_.get(), std::move(handler));
}

void Operations::start() {
  state_->loop.on_stop_signal([this] { state_->stop(); });
  state_->loop.on_hangup([this] { state_->hang_up(); });
  state_->news.start();
  state_->supervisor.ready("Serving");
  state_->pulse();
}

bool Operations::stopping() const { return state_->stopping; }

}  // namespace sixfold::server
