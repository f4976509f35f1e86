// The scenarios that ask what a demanding neighbour costs ordinary tables.
#include <ranges>

#include "engine-core/base/search.hpp"
#include "loadtest/crowd.hpp"
#include "loadtest/hall.hpp"
#include "loadtest/pace.hpp"
#include "loadtest/scenarios.hpp"

namespace sixfold::load {
namespace {

/// Ordinary tables, measured first alone and then beside something else.
class Comparison {
 public:
  explicit Comparison(Rig& rig)
      : rig_(rig),
        pace_(Pace{.tables = 1000, .rate = 1000, .seconds = 30}.with(rig.options)),
        hall_(rig, pace_.tables, Hall::Company::usual) {
    rig.report.add("tables", pace_.tables);
    hall_.play_at(pace_.rate);
    alone_p99_ms_ = measure("alone_", [&] { rig.pass(pace_.seconds); });
    hall_.play_at(pace_.rate);
  }

  [[nodiscard]] int seconds() const { return pace_.seconds; }

  void compare(const std::string& neighbour, const std::function<void()>& wait) {
    const double added = rig_.report.add("added_p99_ms", measure("beside_", wait) - alone_p99_ms_);
    rig_.report.targets.emplace_back(neighbour + " add under 20 ms to the p99", added < 20);
  }

 private:
  double measure(const std::string& prefix, const std::function<void()>& wait) {
    rig_.tell("playing");
    rig_.pass(pace_.warm_up_seconds());
    return hall_.measure(prefix, wait).p99_ms;
  }

  Rig& rig_;
  Pace pace_;
  Hall hall_;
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

void run_spectators(Rig& rig) {
  Comparison comparison(rig);
  const int spectators = rig.options.connections.value_or(5000);
  rig.report.add("spectators", spectators);
  const auto cookies = rig.guests(spectators);

  // Two moves a second, as in a scramble for time; in a long run, as many as a game can have.
  constexpr std::size_t opening = 2;
  const std::size_t moves = std::min(2 * comparison.seconds(), 200);
  const Script& script = rig.other_scripts.emplace_back(
      random_script("chess", static_cast<int>(opening + moves + 1), 1));
  Tally tally;
  Party players;
  rig.gather(players, 2);
  Match match({rig.network.faults, tally, rig.receipts}, {&players[0], &players[1]}, false, script,
              rig.chess);
  for (std::size_t i = 0; i < opening; ++i) match.move_at(Clock::now());
  rig.wait_for("the watched game to start", [&] { return std::cmp_equal(tally.moves, opening); });

  rig.tell("connecting the spectators");
  Crowd crowd(rig.targets(), cookies, match.table(), script.steps.size());
  rig.wait_for("the spectators to arrive", [&] { return crowd.steps_heard() == opening; });
  tally = {};
  std::vector<Moment> due(moves);
  comparison.compare("5,000 spectators", [&] {
    for (Moment& moment : due) {
      match.move_at(moment = Clock::now());
      rig.pass(comparison.seconds() / static_cast<double>(moves));
    }
  });
  rig.wait_for("the spectators to hear", [&] { return crowd.steps_heard() >= opening + moves; });

  Latencies to_all;
  for (std::size_t i = 0; i < moves; ++i) to_all.add(crowd.heard_at(opening + i) - due[i]);
  rig.report.add("watched_moves", moves);
  rig.report.add("watched_last_seat_p50_ms", tally.latencies.percentile_ms(0.5));
  rig.report.add("last_spectator_p50_ms", to_all.percentile_ms(0.5));
  rig.report.add("last_spectator_max_ms", to_all.percentile_ms(1));
  for (const auto& [code, fault] : crowd.disperse()) rig.report.faults["spectator-" + code] = fault;
}

void run_ai(Rig& rig) {
  Comparison comparison(rig);
  const int seats = rig.options.ai_seats.value_or(50);
  rig.report.add("ai_seats", seats);
  std::deque<Exhibition> exhibitions;
  Party hosts;
  rig.gather(hosts, seats);
  for (int i = 0; i < seats; ++i) {
    exhibitions.emplace_back(hosts[i], (i % 2 == 0 ? rig.chess : rig.cube).next());
  }
  rig.wait_for("the AIs' games to start",
               [&] { return std::ranges::all_of(exhibitions, &Exhibition::started); });

  const auto moves = [&] {
    return std::ranges::fold_left(exhibitions | std::views::transform(&Exhibition::moves), 0,
                                  std::plus());
  };
  comparison.compare("50 thinking AI seats", [&] {
    const int before = moves();
    rig.pass(comparison.seconds());
    rig.report.add("ai_moves", moves() - before);
  });
}

}  // namespace sixfold::load
