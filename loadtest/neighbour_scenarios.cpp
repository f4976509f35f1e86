// The scenarios that ask what a demanding neighbour costs ordinary tables.
#include <ranges>

#include "engine-core/base/search.hpp"
#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"
#include "loadtest/spectators.hpp"
#include "loadtest/table_set.hpp"

namespace sixfold::load {
namespace {

/// Ordinary tables, measured first alone and then beside something else.
class Comparison {
 public:
  explicit Comparison(Harness& harness)
      : harness_(harness),
        pace_(Pace{.tables = 1000, .rate = 1000, .seconds = 30}.with(harness.options)),
        table_set_(harness, pace_.tables, TableSet::SideTraffic::usual) {
    harness.report.add("tables", pace_.tables);
    table_set_.play_at(pace_.rate);
    alone_p99_ms_ = measure("alone_", [&] { harness.pass(pace_.seconds); });
    table_set_.play_at(pace_.rate);
  }

  [[nodiscard]] int seconds() const { return pace_.seconds; }

  void compare(const std::string& neighbour, const std::function<void()>& wait) {
    const double added =
        harness_.report.add("added_p99_ms", measure("beside_", wait) - alone_p99_ms_);
    harness_.report.targets.emplace_back(neighbour + " add under 20 ms to the p99", added < 20);
  }

 private:
  double measure(const std::string& prefix, const std::function<void()>& wait) {
    harness_.tell("playing");
    harness_.pass(pace_.warm_up_seconds());
    return table_set_.measure(prefix, wait).p99_ms;
  }

  Harness& harness_;
  Pace pace_;
  TableSet table_set_;
  double alone_p99_ms_ = 0;
};

/// A host of one game between AIs after another, at which one seat is always thinking.
class Exhibition {
 public:
  Exhibition(Client& host, const Script& kind) : host_(host), kind_(kind) { create(); }
  Exhibition(const Exhibition&) = delete;
  Exhibition& operator=(const Exhibition&) = delete;

  [[nodiscard]] bool started() const { return started_; }
  [[nodiscard]] int moves() const { return moves_; }

 private:
  void create() {
    std::string seats;
    for (int side = 1; side <= kind_.seats; ++side) {
      seats += std::format(R"(,{{"side":{},"occupant":"ai","level":{}}})", side, max_level);
    }
    const auto fields = std::format(R"(,"rules":"{}","seats":[{}])", kind_.rules, seats.substr(1));
    host_.send("table.create", fields, [this](auto table) {
      if (table) host_.watch(std::string(*table), false, [this](auto& event) { on_event(event); });
    });
  }

  void on_event(const Client::Event& event) {
    if (event.type == "started") started_ = true;
    if (event.type == "stepped") ++moves_;
    if (event.type == "finished") create();
  }

  Client& host_;
  const Script& kind_;
  bool started_ = false;
  int moves_ = 0;
};

}  // namespace

void run_spectators(Harness& harness) {
  Comparison comparison(harness);
  const int spectators = harness.options.connections.value_or(10'000);
  harness.report.add("spectators", spectators);
  const auto cookies = harness.guests(spectators);

  // Two moves a second, as in a scramble for time; in a long run, as many as a game can have.
  constexpr std::size_t opening = 2;
  const std::size_t moves = std::min(2 * comparison.seconds(), 200);
  const Script& script = harness.other_scripts.emplace_back(
      random_script("chess", static_cast<int>(opening + moves + 1), 1));
  Tally tally;
  ClientGroup players;
  harness.connect_guests(players, 2);
  Match match({harness.network.faults, tally, harness.receipts}, {&players[0], &players[1]}, false,
              script, harness.chess);
  for (std::size_t i = 0; i < opening; ++i) match.move_at(Clock::now());
  harness.wait_for("the watched game to start",
                   [&] { return std::cmp_equal(tally.moves, opening); });

  harness.tell("connecting the spectators");
  Spectators audience(harness.targets(), cookies, match.table(), script.steps.size());
  harness.wait_for("the spectators to arrive", [&] { return audience.steps_heard() == opening; });
  tally = {};
  std::vector<Moment> due(moves);
  comparison.compare("10,000 spectators", [&] {
    for (Moment& moment : due) {
      match.move_at(moment = Clock::now());
      harness.pass(comparison.seconds() / static_cast<double>(moves));
    }
  });
  harness.wait_for("the spectators to hear",
                   [&] { return audience.steps_heard() >= opening + moves; });

  Latencies to_all;
  for (std::size_t i = 0; i < moves; ++i) to_all.add(audience.heard_at(opening + i) - due[i]);
  harness.report.add("watched_moves", moves);
  harness.report.add("watched_last_seat_p50_ms", tally.latencies.percentile_ms(0.5));
  const double last = harness.report.add("last_spectator_p50_ms", to_all.percentile_ms(0.5));
  harness.report.targets.emplace_back("the last of them hears within 100 ms", last < 100);
  harness.report.add("last_spectator_max_ms", to_all.percentile_ms(1));
  for (const auto& [code, fault] : audience.stop())
    harness.report.faults["spectator-" + code] = fault;
}

void run_ai(Harness& harness) {
  Comparison comparison(harness);
  const int seats = harness.options.ai_seats.value_or(50);
  harness.report.add("ai_seats", seats);
  std::deque<Exhibition> exhibitions;
  ClientGroup hosts;
  harness.connect_guests(hosts, seats);
  for (int i = 0; i < seats; ++i) {
    exhibitions.emplace_back(hosts[i], (i % 2 == 0 ? harness.chess : harness.cube).next());
  }
  harness.wait_for("the AIs' games to start",
                   [&] { return std::ranges::all_of(exhibitions, &Exhibition::started); });

  const auto moves = [&] {
    return std::ranges::fold_left(exhibitions | std::views::transform(&Exhibition::moves), 0,
                                  std::plus());
  };
  comparison.compare("50 thinking AI seats", [&] {
    const int before = moves();
    harness.pass(comparison.seconds());
    harness.report.add("ai_moves", moves() - before);
  });
}

}  // namespace sixfold::load
