// The scenarios in which tables play at a fixed rate, and nothing else is added.
#include <array>

#include "loadtest/hall.hpp"
#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

void note_size(Rig& rig, const Pace& pace, const Hall& hall) {
  rig.report.add("tables", pace.tables);
  rig.report.add("connections", hall.connections());
}

}  // namespace

void run_play(Rig& rig) {
  const Pace pace = Pace{.tables = 4200, .rate = 4000, .seconds = 60}.with(rig.options);
  Hall hall(rig, pace.tables, Hall::Company::usual);
  note_size(rig, pace, hall);
  rig.tell("playing");
  hall.play_at(pace.rate);
  rig.pass(pace.warm_up_seconds());
  const auto result = hall.measure("", [&] { rig.pass(pace.seconds); });
  rig.report.targets.emplace_back(
      "p99 under 50 ms with 10,000 connections and 4,000 moves a second", result.p99_ms < 50);
}

void run_soak(Rig& rig) {
  const Pace pace = Pace{.tables = 300, .rate = 300, .seconds = 1200}.with(rig.options);
  Hall hall(rig, pace.tables, Hall::Company::usual);
  note_size(rig, pace, hall);
  rig.tell("playing");
  hall.play_at(pace.rate);

  std::array<double, 10> megabytes{};
  hall.measure("", [&] {
    for (double& sample : megabytes) {
      rig.pass(pace.seconds / double{megabytes.size()});
      sample = usage_of(rig.pids()).resident_bytes / 1e6;
    }
  });
  for (std::size_t i = 0; i < megabytes.size(); ++i) {
    rig.report.add(std::format("memory_at_{}_percent_mb", (i + 1) * 10), megabytes.at(i));
  }
  // Memory rises at first, as the games grow to their usual length.
  const double halfway = megabytes.at(megabytes.size() / 2 - 1);
  const double growth =
      rig.report.add("second_half_growth_percent", 100 * (megabytes.back() / halfway - 1));
  rig.report.targets.emplace_back("memory grows by under 2% in the second half", growth < 2);
}

void run_restart(Rig& rig) {
  const Pace pace = Pace{.tables = 5000, .rate = 4000, .seconds = 5}.with(rig.options);
  Hall hall(rig, pace.tables, Hall::Company::none);
  note_size(rig, pace, hall);

  // Long enough for the games to be of every age, as on a server that has run for a while.
  constexpr int moves_per_table = 60;
  rig.tell("playing the games in");
  hall.play_flat_out();
  rig.wait_for("the games to grow",
               [&] { return hall.tally().moves >= moves_per_table * pace.tables; });
  hall.rest();
  hall.play_at(pace.rate);
  rig.pass(pace.seconds);

  rig.tell("killing the server");
  rig.network.outage = true;
  const Moment killed = Clock::now();
  rig.server->crash();
  hall.play_once();
  rig.start_server();
  rig.report.add("serving_after_seconds", seconds_since(killed));
  hall.rest();
  const double seconds = rig.report.add("all_moved_after_seconds", seconds_since(killed));
  rig.report.targets.emplace_back("5,000 tables back in play within 10 s", seconds < 10);
}

}  // namespace sixfold::load
