#include "engine-core/match/match.hpp"

#include <set>
#include <utility>

#include <doctest/doctest.h>

#include "engine-core/match/cube_game_stats.hpp"
#include "engine-core/match/pgn.hpp"
#include "tests/engine-core/game/games.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::match;

namespace {

using Words = std::vector<std::string>;
using Endings = std::map<std::string, int>;

Words fake(const std::string& behaviour, const std::string& argument = "0",
           const std::string& limit = "depth=1") {
  return {"program=" + test::source_path("tests/engine-core/chess/uci/fake_engine.sh"),
          "arg=" + behaviour, "arg=" + argument, limit};
}

Plan plan_of(const std::string& key, const Words& first, const Words& second, int games) {
  const game::Rules rules = game::find_rules(key).value();
  return {.setup = {rules},
          .players = {read_player(rules.family, first, {.depth = 1}).value(),
                      read_player(rules.family, second, {.depth = 1}).value()},
          .games = games};
}

/// The fake engines know only the start position.
Plan between_fakes(const Words& first, const Words& second, int games = 2) {
  Plan plan = plan_of("chess", first, second, games);
  plan.random_plies = 0;
  return plan;
}

Result<Summary> play(const Plan& plan,
                     const std::function<void(const GameRecord&, const Summary&)>& watch = {}) {
  std::atomic<bool> stop = false;
  const auto listener = [&watch](const GameRecord& record, const Summary& summary) {
    if (watch) watch(record, summary);
    return Result<void>{};
  };
  return run(plan, listener, stop);
}

/// Adds a finished game with these eliminations, in order, that ends by agreement if need be.
void add_game(Tally& tally, int number, const std::string& fallen) {
  GameRecord record{game::start({game::find_rules("classic").value(), "", "135"}).value()};
  for (const char side : fallen) record.game->play(std::string("resign:") + side).value();
  if (!record.game->outcome()) record.game->play("stop").value();
  record.number = number;
  record.first_seat = number % 3;
  tally.add(record);
}

}  // namespace

TEST_CASE("a draw is claimed at once, and games that repeat are counted") {
  const Summary summary = play(between_fakes(fake("sound"), fake("sound"), 3)).value();
  CHECK(summary.tally.endings == Endings{{"threefold", 4}});
  CHECK(summary.tally.comparison.sets == std::vector{0, 0, 2, 0, 0});
  CHECK(summary.tally.repeated_games == 2);
  CHECK(summary.names[0] != summary.names[1]);
}

TEST_CASE("a player at fault loses the game, is named for it and is restarted") {
  for (const auto& [words, kind] : {std::pair{fake("illegal"), FaultKind::illegal_move},
                                    {fake("die"), FaultKind::crash},
                                    {fake("hang", "0", "time-ms=1"), FaultKind::hang},
                                    {fake("slow", "0.02", "clock=0.01"), FaultKind::time_loss}}) {
    INFO(name(kind));
    const Tally tally = play(between_fakes(fake("sound"), words)).value().tally;
    CHECK(tally.comparison.ahead == 2);
    CHECK(tally.endings == Endings{{std::string(name(kind)), 2}});
    CHECK(tally.players[1].faults[std::to_underlying(kind)] == 2);
    CHECK(tally.players[0].faults == std::array{0, 0, 0, 0});
  }
}

TEST_CASE("the time margin forgives a late move") {
  Plan plan = between_fakes(fake("sound"), fake("slow", "0.002", "clock=0.001"));
  plan.rules.time_margin_ms = 60'000;
  CHECK(play(plan)->tally.endings == Endings{{"threefold", 2}});
}

TEST_CASE("a clock gains its increment, and its base after each period") {
  play(between_fakes(fake("sound", "0", "clock=2/1000+100"), fake("sound")),
       [](const GameRecord& record, const Summary& /*summary*/) {
         std::vector<std::int64_t> hundreds;
         for (const MoveInfo& info : record.move_infos) {
           if (info.clock_ms) hundreds.push_back((*info.clock_ms + 50'000) / 100'000);
         }
         CHECK(hundreds == std::vector<std::int64_t>{11, 22, 23, 34});
       })
      .value();
}

TEST_CASE("an engine that cannot be restarted ends the match, which keeps its games") {
  const test::TemporaryFolder folder;
  const auto summary =
      play(between_fakes(fake("sound"), fake("die-for-good", folder.path() + "/dead"), 10)).value();
  CHECK(summary.stop == Summary::Stop::failed);
  CHECK(summary.tally.games == 1);
  CHECK(summary.tally.comparison.games == 0);
}

TEST_CASE("a game is adjudicated only when both engines agree") {
  const auto ending = [](const Words& first, const Words& second) {
    Plan plan = between_fakes(first, second);
    plan.rules.adjudication = {500, 2, 10, 2, 3};
    const Tally tally = play(plan).value().tally;
    return tally.endings.begin()->first + " " + std::to_string(tally.comparison.ahead);
  };
  CHECK(ending(fake("sound", "500"), fake("sound", "-500")) == "adjudicated-win 2");
  CHECK(ending(fake("sound", "500"), fake("sound", "500")) == "threefold 0");
  CHECK(ending(fake("sound", "10"), fake("sound", "-3")) == "adjudicated-draw 0");
  CHECK(ending(fake("sound", "11"), fake("sound", "0")) == "threefold 0");
  CHECK(ending(fake("sound", "0"), fake("no-score")) == "threefold 0");
}

TEST_CASE("an SPRT stops the match at its verdict") {
  Plan plan = between_fakes(fake("sound"), fake("illegal"), 1000);
  plan.sprt = Sprt{0, 400};
  plan.concurrency = 2;
  const Summary summary = play(plan).value();
  CHECK(summary.stop == Summary::Stop::sprt);
  CHECK(summary.tally.comparison.games == 10);
}

TEST_CASE("PGN names the players, the scores and the fault") {
  const Plan plan = between_fakes(fake("sound", "31"), fake("illegal"));
  std::string pgn;
  play(plan, [&](const GameRecord& record, const Summary& summary) {
    pgn += to_pgn(record, plan, summary);
  }).value();
  for (const char* part : {"[White \"Fake sound\"]\n[Black \"Fake illegal\"]\n[Result \"1-0\"]",
                           "[White \"Fake illegal\"]\n[Black \"Fake sound\"]\n[Result \"0-1\"]",
                           "1. Nf3 {+0.31/3 ", "rules infraction", "'a1a8'"}) {
    CHECK_MESSAGE(pgn.contains(part), pgn);
  }
}

TEST_CASE("the games of a set share an opening, and the first player takes each seat once") {
  for (const char* rules : {"chess960", "classic"}) {
    const bool cube = rules == std::string("classic");
    Plan plan = plan_of(rules, {"level=1"}, {"level=1"}, 4);
    if (cube) plan.setup = {plan.setup.rules, "", "135", 10};
    plan.concurrency = 2;
    std::map<std::string, std::multiset<int>> seats_by_opening;
    play(plan, [&](const GameRecord& record, const Summary& /*summary*/) {
      std::string opening = record.game->setup().position;
      for (const auto& step : record.game->steps().first(record.opening_plies)) {
        opening += step.action;
      }
      seats_by_opening[opening].insert(record.first_seat);
    }).value();
    CHECK(seats_by_opening.size() == 2);
    for (const auto& [opening, seats] : seats_by_opening) {
      CHECK(seats == (cube ? std::multiset{0, 1, 2} : std::multiset{0, 1}));
    }
  }
}

TEST_CASE("with many seats a shared win is split, and only complete sets are compared") {
  Tally tally({{1}, {3}, {5}}, true);
  add_game(tally, 0, "35");
  add_game(tally, 3, "35");
  add_game(tally, 2, "5");
  CHECK(tally.comparison.games == 0);
  add_game(tally, 1, "1");
  // The first player was alone in front, last, and one of two in front.
  CHECK(tally.comparison.wins == 1.5);
  CHECK(tally.comparison.sets.at(4 + 0 + 3) == 1);
  CHECK(tally.mean_place() == doctest::Approx((1 + 3 + 1.5) / 3));
  CHECK(tally.shared_wins == 2);
  CHECK(tally.seats[0].wins == 2.5);
  CHECK(tally.seats[0].places == 1 + 1 + 1.5 + 3);
}

TEST_CASE("a plan that cannot be played is refused") {
  CHECK(play(plan_of("training", {}, {}, 1)).error().message.contains("two seats"));
  CHECK(play(plan_of("chess960", {}, fake("sound"), 1)).error().message.contains("Chess960"));
  Plan endless = plan_of("classic", {}, {}, 1);
  endless.setup.rounds = 0;
  CHECK(play(endless).error().message.contains("round limit"));
}

TEST_CASE("in a match of teams a player takes a whole team, and each team once") {
  Plan plan = plan_of("classic", {"level=4"}, {"method=stay-home"}, 3);
  plan.setup.sides = "14v25v36";
  const Tally tally = play(plan).value().tally;
  CHECK(tally.games == 3);
  CHECK(tally.comparison.wins == 3);
  REQUIRE(tally.seats.size() == 3);
  CHECK(tally.seats[1].sides == std::vector{2, 5});
  CHECK(tally.seats[1].wins == 1);
}

TEST_CASE("the course of a game has its half-time leader, its captures by third and its queens") {
  const auto game =
      game::test::played({.rules = game::test::rules("classic"),
                          .position = "a11=1K,b21=1R,b22=4P,c71=1Q,h78=4K,c78=4Q 1 1 14 - - - -",
                          .goal = 10},
                         "b21b22 h78h77 a11a12 h77h78 a12a11 h78h77 a11a12 c78c71");
  const CubeGameStats cube_stats = cube_stats_of(*game, 0, 4);
  CHECK(cube_stats.half_time_leader_wins == 0);
  CHECK(cube_stats.lead_changes == 1);
  CHECK(cube_stats.captures == CubeGameStats::ByThird{1, 0, 1});
  CHECK(cube_stats.queens == 1);
  CHECK(cube_stats_of(*game, 2, 4).captures == CubeGameStats::ByThird{0, 0, 1});
}
