#include "loadtest/harness.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

/// On a server that has just started, so that it has no freed memory to use again.
double kilobytes_per_connection(Harness& harness, const Target& target,
                                const std::vector<std::string>& cookies) {
  harness.tell(target.secure ? "connecting with TLS" : "connecting without TLS");
  harness.server->stop();
  harness.start_server();
  const double before = usage_of(harness.pids()).resident_bytes;
  ClientGroup group;
  group.add(harness.network, {&target, 1}, cookies);
  for (std::size_t i = 0; i < group.size(); ++i) group[i].send("ping", "");
  harness.wait_for("the guests to connect", [&] { return group.settled(); });
  harness.pass(
      harness.options.seconds.value_or(12));  // Long enough for the server's own next ping.
  const double added = usage_of(harness.pids()).resident_bytes - before;
  return added / 1000 / static_cast<double>(cookies.size());
}

}  // namespace

void run_idle(Harness& harness) {
  const auto cookies = harness.guests(harness.options.connections.value_or(10'000));
  Report& report = harness.report;
  report.add("connections", cookies.size());
  const double secure = report.add(
      "with_tls_kb", kilobytes_per_connection(harness, harness.server->secure(), cookies));
  const double plain = report.add(
      "without_tls_kb", kilobytes_per_connection(harness, harness.server->plain(), cookies));
  report.targets = {{"under 20 KB for an idle connection with TLS", secure < 20},
                    {"under 10 KB for an idle connection without", plain < 10}};
}

}  // namespace sixfold::load
