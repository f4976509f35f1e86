// The scenarios in which tables play at a fixed rate, and nothing else is added.
#include <array>

#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/stored_games.hpp"
#include "loadtest/table_set.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

void note_size(Harness& harness, const Pace& pace, const TableSet& table_set) {
  harness.report.add("tables", pace.tables);
  harness.report.add("connections", table_set.connections());
}

}  // namespace

void run_play(Harness& harness) {
  const Pace pace = Pace{.tables = 7900, .rate = 10'000, .seconds = 60}.with(harness.options);
  TableSet table_set(harness, pace.tables, TableSet::SideTraffic::usual);
  note_size(harness, pace, table_set);
  harness.tell("playing");
  table_set.play_at(pace.rate);
  harness.pass(pace.warm_up_seconds());
  const auto result = table_set.measure("", [&] { harness.pass(pace.seconds); });
  harness.report.targets.emplace_back(
      "p99 under 25 ms with 19,000 connections and 10,000 moves a second", result.p99_ms < 25);
}

void run_soak(Harness& harness) {
  const Pace pace = Pace{.tables = 300, .rate = 300, .seconds = 1200}.with(harness.options);
  TableSet table_set(harness, pace.tables, TableSet::SideTraffic::usual);
  note_size(harness, pace, table_set);
  harness.tell("playing");
  table_set.play_at(pace.rate);

  std::array<double, 10> megabytes{};
  table_set.measure("", [&] {
    for (double& sample : megabytes) {
      harness.pass(pace.seconds / double{megabytes.size()});
      sample = usage_of(harness.pids()).resident_bytes / 1e6;
    }
  });
  for (std::size_t i = 0; i < megabytes.size(); ++i) {
    harness.report.add(std::format("memory_at_{}_percent_mb", (i + 1) * 10), megabytes.at(i));
  }
  // Memory rises at first, as the games grow to their usual length.
  const double halfway = megabytes.at(megabytes.size() / 2 - 1);
  const double growth =
      harness.report.add("second_half_growth_percent", 100 * (megabytes.back() / halfway - 1));
  harness.report.targets.emplace_back("memory grows by under 2% in the second half", growth < 2);
}

void run_disk(Harness& harness) {
  const Pace pace = Pace{.tables = 200, .rate = 200}.with(harness.options);
  const int games = harness.options.games.value_or(10'000);
  TableSet table_set(harness, pace.tables, TableSet::SideTraffic::none);
  harness.tell("playing");
  table_set.play_flat_out();
  for (int done = 0; done < games; done = static_cast<int>(table_set.tally().games)) {
    harness.wait_for("a game to end", [&] { return table_set.tally().games > done; });
  }
  table_set.rest();
  harness.report.add("games_finished", table_set.tally().games);
  harness.report.add("moves_per_game", table_set.tally().moves / table_set.tally().games);
  const double bytes =
      harness.report.add("bytes_per_game", bytes_per_finished_game(harness.server->database()));
  harness.report.targets.emplace_back("a finished game takes under 2.5 KB", bytes < 2500);
}

void run_nodes(Harness& harness) {
  const Pace pace = Pace{.tables = 1000, .rate = 2000, .seconds = 15}.with(harness.options);
  const auto microseconds_per_move = [&](const std::string& prefix) {
    TableSet table_set(harness, pace.tables, TableSet::SideTraffic::none);
    harness.tell("playing");
    table_set.play_at(pace.rate);
    harness.pass(pace.warm_up_seconds());
    const auto result = table_set.measure(prefix, [&] { harness.pass(pace.seconds); });
    const double cores = result.cores.at("server") + result.cores.at("database");
    return harness.report.add(prefix + "cpu_us_per_move", 1e6 * cores / result.moves_per_second);
  };
  const double alone = microseconds_per_move("one_node_");
  for (int added = 0; added < 2; ++added) harness.add_node();
  // A table's players sit on different nodes, so half of its moves and all of its updates cross.
  harness.report.add("relay_cpu_us_per_move", microseconds_per_move("three_nodes_") - alone);
}

void run_restart(Harness& harness) {
  const Pace pace = Pace{.tables = 5000, .rate = 4000, .seconds = 5}.with(harness.options);
  TableSet table_set(harness, pace.tables, TableSet::SideTraffic::none);
  note_size(harness, pace, table_set);

  // Long enough for the games to be of every age, as on a server that has run for a while.
  constexpr int moves_per_table = 60;
  harness.tell("playing the games in");
  table_set.play_flat_out();
  harness.wait_for("the games to grow",
                   [&] { return table_set.tally().moves >= moves_per_table * pace.tables; });
  table_set.rest();
  table_set.play_at(pace.rate);
  harness.pass(pace.seconds);

  harness.tell("killing the server");
  harness.network.outage = true;
  const Moment killed = Clock::now();
  harness.server->crash();
  table_set.play_once();
  harness.start_server();
  harness.report.add("serving_after_seconds", seconds_since(killed));
  table_set.rest();
  const double seconds = harness.report.add("all_moved_after_seconds", seconds_since(killed));
  harness.report.add("resumed_tls_sessions", harness.network.dialer.resumed());
  harness.report.targets.emplace_back("5,000 tables back in play within 6 s", seconds < 6);
}

}  // namespace sixfold::load
