#include "loadtest/rig.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

/// On a server that has just started, so that it has no freed memory to use again.
double kilobytes_per_connection(Rig& rig, const Target& target,
                                const std::vector<std::string>& cookies) {
  rig.tell(target.secure ? "connecting with TLS" : "connecting without TLS");
  rig.server->stop();
  rig.start_server();
  const double before = usage_of(rig.pids()).resident_bytes;
  Party party;
  party.add(rig.network, {&target, 1}, cookies);
  for (std::size_t i = 0; i < party.size(); ++i) party[i].send("ping", "");
  rig.wait_for("the guests to connect", [&] { return party.settled(); });
  rig.pass(rig.options.seconds.value_or(12));  // Long enough for the server's own next ping.
  const double added = usage_of(rig.pids()).resident_bytes - before;
  return added / 1000 / static_cast<double>(cookies.size());
}

}  // namespace

void run_idle(Rig& rig) {
  const auto cookies = rig.guests(rig.options.connections.value_or(10'000));
  Report& report = rig.report;
  report.add("connections", cookies.size());
  const double secure =
      report.add("with_tls_kb", kilobytes_per_connection(rig, rig.server->secure(), cookies));
  const double plain =
      report.add("without_tls_kb", kilobytes_per_connection(rig, rig.server->plain(), cookies));
  report.targets = {{"under 100 KB for an idle connection with TLS", secure < 100},
                    {"under 25 KB for an idle connection without", plain < 25}};
}

}  // namespace sixfold::load
