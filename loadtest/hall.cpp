#include "loadtest/hall.hpp"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "engine-core/base/split_mix.hpp"
#include "loadtest/usage.hpp"

namespace sixfold::load {
namespace {

/// The CPU seconds so far of each program that can be seen.
std::vector<std::pair<std::string, double>> cpu_seconds(const Rig& rig) {
  std::vector<std::pair<std::string, double>> used;
  if (!rig.pids().empty()) used.emplace_back("server", usage_of(rig.pids()).cpu_seconds);
  if (rig.server)
    used.emplace_back("database", cpu_seconds_of_children(rig.server->database_pid()));
  used.emplace_back("generator", usage_of(std::array{getpid()}).cpu_seconds);
  return used;
}

}  // namespace

Hall::Hall(Rig& rig, int tables, Company company)
    : rig_(rig), company_(company), pace_(rig.network.loop) {
  constexpr int tables_per_cube = 20;
  constexpr int tables_per_spectator = 5;
  constexpr int tables_per_lobby_watcher = 200;
  const bool usual = company == Company::usual;
  const auto repertoire_of = [&](int table) -> Repertoire& {
    return table % tables_per_cube == 1 ? rig.cube : rig.chess;
  };
  const auto members_of = [&](int table) {
    return repertoire_of(table).seats() + (usual && table % tables_per_spectator == 0 ? 1 : 0);
  };
  std::size_t count = usual ? 1 + (tables - 1) / tables_per_lobby_watcher : 0;
  for (int table = 0; table < tables; ++table) count += members_of(table);
  rig.gather(party_, count);

  std::size_t taken = 0;
  for (int table = 0; table < tables; ++table) {
    std::vector<Client*> members(members_of(table));
    for (Client*& member : members) member = &party_[taken++];
    Repertoire& repertoire = repertoire_of(table);
    matches_.emplace_back(Match::Books{rig.network.faults, tally_, rig.receipts},
                          std::move(members), usual, repertoire.first(), repertoire);
    // All at once, they would overflow the server's queue of queries.
    constexpr int tables_at_once = 200;
    if (table % tables_at_once == tables_at_once - 1) rest();
  }
  while (taken < count) party_[taken++].send("lobby.watch", "");
  rest();
}

void Hall::play_at(int rate) {
  rate_ = rate;
  began_ = Clock::now();
  released_ = 0;
  release_due_moves();
}

void Hall::release_due_moves() {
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
    if (company_ == Company::none) continue;
    Match& any = matches_[split_mix(turn_) % matches_.size()];
    if (turn_ % moves_per_chat_line == 1) any.chat();
    if (turn_ % moves_per_reconnection == 2) any.reconnect();
  }
}

void Hall::play_flat_out() {
  for (Match& match : matches_) match.set_flat_out(true);
}

void Hall::play_once() {
  pace_.cancel();
  for (Match& match : matches_) match.move_at(Clock::now());
}

void Hall::rest() {
  pace_.cancel();
  for (Match& match : matches_) match.set_flat_out(false);
  rig_.wait_for("the tables to come to rest",
                [&] { return std::ranges::all_of(matches_, &Match::at_rest) && party_.settled(); });
}

Hall::Measurement Hall::measure(const std::string& prefix, const std::function<void()>& wait) {
  const auto cpu_before = cpu_seconds(rig_);
  const Moment began = Clock::now();
  tally_ = {};
  wait();
  rest();
  const double seconds = seconds_since(began);
  const auto cpu_after = cpu_seconds(rig_);

  const auto add = [&](const std::string& name, auto value) {
    return rig_.report.add(prefix + name, value);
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
  if (company_ == Company::usual) {
    add("chat_lines", tally_.chat_lines);
    add("reconnections", tally_.reconnections);
  }
  for (std::size_t i = 0; i < cpu_after.size(); ++i) {
    add(cpu_after[i].first + "_cpu_cores", (cpu_after[i].second - cpu_before[i].second) / seconds);
  }
  if (!rig_.pids().empty()) add("server_memory_mb", usage_of(rig_.pids()).resident_bytes / 1e6);
  return result;
}

}  // namespace sixfold::load
