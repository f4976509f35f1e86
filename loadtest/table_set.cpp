#include "loadtest/table_set.hpp"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "engine-core/base/split_mix.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

/// The CPU seconds so far of each program that can be seen.
std::vector<std::pair<std::string, double>> cpu_seconds(const Harness& harness) {
  std::vector<std::pair<std::string, double>> used;
  if (!harness.pids().empty()) used.emplace_back("server", usage_of(harness.pids()).cpu_seconds);
  if (harness.pids().size() == 1)
    used.emplace_back("server_loop", cpu_seconds_of_main_thread(harness.pids().front()));
  if (harness.server)
    used.emplace_back("database", cpu_seconds_of_children(harness.server->database_pid()));
  used.emplace_back("generator", usage_of(std::array{getpid()}).cpu_seconds);
  return used;
}

}  // namespace

TableSet::TableSet(Harness& harness, int tables, SideTraffic side_traffic)
    : harness_(harness), side_traffic_(side_traffic), pace_(harness.network.loop) {
  constexpr int tables_per_cube = 20;
  constexpr int tables_per_spectator = 5;
  constexpr int tables_per_lobby_watcher = 200;
  const bool usual = side_traffic == SideTraffic::usual;
  const auto repertoire_of = [&](int table) -> ScriptPool& {
    return table % tables_per_cube == 1 ? harness.cube : harness.chess;
  };
  const auto members_of = [&](int table) {
    return repertoire_of(table).seats() + (usual && table % tables_per_spectator == 0 ? 1 : 0);
  };
  std::size_t count = usual ? 1 + (tables - 1) / tables_per_lobby_watcher : 0;
  for (int table = 0; table < tables; ++table) count += members_of(table);
  harness.connect_guests(group_, count);

  std::size_t taken = 0;
  for (int table = 0; table < tables; ++table) {
    std::vector<Client*> members(members_of(table));
    for (Client*& member : members) member = &group_[taken++];
    ScriptPool& scripts = repertoire_of(table);
    matches_.emplace_back(Match::Results{harness.network.faults, tally_, harness.receipts},
                          std::move(members), usual, scripts.first(), scripts);
    // All at once, they would overflow the server's queue of queries.
    constexpr int tables_at_once = 200;
    if (table % tables_at_once == tables_at_once - 1) rest();
  }
  while (taken < count) group_[taken++].send("lobby.watch", "");
  rest();
}

void TableSet::play_at(int rate) {
  rate_ = rate;
  began_ = Clock::now();
  released_ = 0;
  release_due_moves();
}

void TableSet::release_due_moves() {
  constexpr int moves_per_chat_line = 100;
  constexpr int moves_per_reconnection = 200;
  const Moment now = Clock::now();
  for (;; ++released_) {
    const Moment due = began_ + std::chrono::nanoseconds(released_ * std::nano::den / rate_);
    if (due > now) {
      const Millis wait = std::chrono::ceil<std::chrono::milliseconds>(due - now).count();
      return pace_.start(wait, [this] { release_due_moves(); });
    }
    matches_[turn_++ % matches_.size()].move_at(due);
    if (side_traffic_ == SideTraffic::none) continue;
    Match& any = matches_[split_mix(turn_) % matches_.size()];
    if (turn_ % moves_per_chat_line == 1) any.chat();
    if (turn_ % moves_per_reconnection == 2) any.reconnect();
  }
}

void TableSet::play_flat_out() {
  for (Match& match : matches_) match.set_flat_out(true);
}

void TableSet::play_once() {
  pace_.cancel();
  for (Match& match : matches_) match.move_at(Clock::now());
}

void TableSet::rest() {
  pace_.cancel();
  for (Match& match : matches_) match.set_flat_out(false);
  harness_.wait_for("the tables to come to rest", [&] {
    return std::ranges::all_of(matches_, &Match::at_rest) && group_.settled();
  });
}

TableSet::Measurement TableSet::measure(const std::string& prefix,
                                        const std::function<void()>& wait) {
  const auto cpu_before = cpu_seconds(harness_);
  const Moment began = Clock::now();
  tally_ = {};
  wait();
  rest();
  const double seconds = seconds_since(began);
  const auto cpu_after = cpu_seconds(harness_);

  const auto add = [&](const std::string& name, auto value) {
    return harness_.report.add(prefix + name, value);
  };
  Measurement result;
  add("moves", tally_.moves);
  result.moves_per_second = add("moves_per_second", static_cast<double>(tally_.moves) / seconds);
  add("p50_ms", tally_.latencies.percentile_ms(0.5));
  add("p90_ms", tally_.latencies.percentile_ms(0.9));
  result.p99_ms = add("p99_ms", tally_.latencies.percentile_ms(0.99));
  add("p999_ms", tally_.latencies.percentile_ms(0.999));
  add("max_ms", tally_.latencies.percentile_ms(1));
  add("cube_moves", tally_.cube_moves);
  add("games_finished", tally_.games);
  if (side_traffic_ == SideTraffic::usual) {
    add("chat_lines", tally_.chat_lines);
    add("reconnections", tally_.reconnections);
  }
  for (std::size_t i = 0; i < cpu_after.size(); ++i) {
    const std::string& program = cpu_after[i].first;
    result.cores[program] =
        add(program + "_cpu_cores", (cpu_after[i].second - cpu_before[i].second) / seconds);
  }
  if (!harness_.pids().empty())
    result.memory_mb = add("server_memory_mb", usage_of(harness_.pids()).resident_bytes / 1e6);
  return result;
}

}  // namespace sixfold::load
