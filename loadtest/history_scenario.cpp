#include <algorithm>

#include "loadtest/rig.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/stored_games.hpp"

namespace sixfold::load {
namespace {

struct Medians {
  double lobby_ms = 0;
  double history_ms = 0;
};

/// Opens as many tables as a lobby shows.
void fill_lobby(Rig& rig, Party& hosts) {
  constexpr int host_count = 5;
  constexpr int tables_per_host = 20;
  rig.gather(hosts, host_count);
  for (int i = 0; i < host_count * tables_per_host; ++i) {
    hosts[i % host_count].send("table.create", R"(,"rules":"chess")");
  }
  rig.wait_for("the lobby to fill", [&] { return hosts.settled(); });
}

Latencies time_lobby(Rig& rig, Client& visitor, int samples) {
  Latencies latencies;
  int left = samples;
  std::function<void()> look = [&] {
    visitor.send("lobby.watch", "", [&, asked = Clock::now()](auto /*answer*/) {
      latencies.add(Clock::now() - asked);
      if (--left > 0) look();
    });
  };
  look();
  rig.wait_for("the lobby", [&] { return left == 0; });
  return latencies;
}

/// Asks once for each player's first page.
Latencies time_history(Rig& rig, int players) {
  std::vector<std::string> paths(players);
  for (int i = 0; i < players; ++i) {
    paths[i] = "/api/v1/players/" + invented_player(i) + "/games";
  }
  Latencies latencies;
  for (const Dialer::Reply& reply : rig.request("GET", paths)) {
    if (!reply.body.contains("checkmate")) note(rig.network.faults, "empty-history", reply.body);
    latencies.add(reply.took);
  }
  return latencies;
}

Medians measure(Rig& rig, const std::string& prefix, int players) {
  rig.server->stop();
  const Moment stopped = Clock::now();
  rig.start_server();
  rig.report.add(prefix + "start_seconds", seconds_since(stopped));

  Party visitor;
  rig.gather(visitor, 1);
  const auto add = [&](const std::string& name, const Latencies& latencies) {
    const double median = rig.report.add(prefix + name + "_p50_ms", latencies.percentile_ms(0.5));
    rig.report.add(prefix + name + "_p99_ms", latencies.percentile_ms(0.99));
    return median;
  };
  return {add("lobby", time_lobby(rig, visitor[0], players)),
          add("history", time_history(rig, players))};
}

}  // namespace

void run_history(Rig& rig) {
  const int many = std::max(10, rig.options.games.value_or(1'000'000));
  const int few = many / 10;
  // Even among few games, each player has 100: more than a page.
  const int players = std::max(2, few / 50);
  {
    Party hosts;
    fill_lobby(rig, hosts);
  }
  const auto grow = [&](const std::string& prefix, int from, int to) {
    rig.tell("storing games, up to " + std::to_string(to));
    invent_games(rig.server->database(), from + 1, to, players);
    rig.report.add(prefix + "games", to);
    return measure(rig, prefix, players);
  };
  const Medians small = grow("few_", 0, few);
  const Medians large = grow("many_", few, many);
  const double lobby = rig.report.add("lobby_ratio", large.lobby_ms / small.lobby_ms);
  const double history = rig.report.add("history_ratio", large.history_ms / small.history_ms);
  rig.report.targets.emplace_back("medians within a quarter, with ten times the games",
                                  std::max(lobby, history) < 1.25);
}

}  // namespace sixfold::load
