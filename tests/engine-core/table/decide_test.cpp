#include "engine-core/table/decide.hpp"

#include <algorithm>
#include <random>

#include <doctest/doctest.h>

#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold;
using namespace sixfold::command;
using namespace sixfold::fixtures;
using game::EndReason;
using game::Outcome;

TEST_CASE("a game starts when its last seat is taken") {
  Scene scene(new_table("chess"));
  CHECK(scene.act(ann(), "e4") == "not-started");
  CHECK(scene.send(bob(), Sit{1}) == "seat-taken");
  CHECK(scene.send(bob(), Sit{3}) == "no-such-seat");
  CHECK(scene.send(bob(), Sit{2}) == "ok");
  CHECK(scene.table.status() == Status::playing);
  CHECK(scene.send(eve(), Sit{}) == "already-started");
  CHECK(scene.send(bob(), Vacate{2}) == "already-started");
}

TEST_CASE("a person who changes seats leaves the old one") {
  Scene scene(new_table("classic"));
  CHECK(scene.send(ann(), Sit{4}) == "ok");
  CHECK_FALSE(scene.table.seat(1)->occupant);
  CHECK(scene.table.seat_of(ann())->side == 4);
}

TEST_CASE("only the host seats the AI, opens another's seat and closes the table") {
  Scene scene(new_table("classic"));
  REQUIRE(scene.send(bob(), Sit{}) == "ok");
  CHECK(scene.send(bob(), SeatAi{3}) == "not-host");
  CHECK(scene.send(bob(), Vacate{1}) == "not-host");
  CHECK(scene.send(bob(), Close{}) == "not-host");
  CHECK(scene.send(ann(), Vacate{2}) == "ok");
  CHECK(scene.table.seat_of(bob()) == nullptr);
  CHECK(scene.send(ann(), Close{}) == "ok");
  CHECK(scene.send(bob(), Sit{}) == "game-over");
}

TEST_CASE("a table with a bad set-up never comes to exist") {
  const auto refusal = [](const Create& create) {
    Table table("table");
    const auto result = execute(table, {ann(), 0, "id", create}, 0);
    CHECK_FALSE(table.exists());
    return std::string(result.error().code_name());
  };
  CHECK(refusal(new_table("chess", "8/8/8/8/8/8/8/8 w - - 0 1")) == "invalid-setup");
  CHECK(refusal(new_table("chess", "7k/5K2/7R/8/8/8/8/8 b - - 1 1")) == "invalid-setup");
  auto create = new_table("chess");
  create.seats = {{1, ann()}, {1, Ai{}}};
  CHECK(refusal(create) == "seat-taken");
  create.seats = {{1, ann()}, {2, ann()}};
  CHECK(refusal(create) == "seat-taken");
  create.seats = {{5, Ai{}}};
  CHECK(refusal(create) == "no-such-seat");
}

TEST_CASE("a refused action changes nothing") {
  auto scene = chess_game();
  const Seq start = scene.table.seq();
  scene.play({"e4", "e5"});
  const Seq seq = scene.table.seq();
  CHECK(scene.act(ann(), "e4e5") == "illegal-action");
  CHECK(scene.act(ann(), "!") == "malformed-action");
  CHECK(scene.act(bob(), "d5") == "out-of-turn");
  CHECK(scene.act(eve(), "d4") == "not-seated");
  CHECK(scene.send(ann(), Act{start, "d4"}) == "stale");
  CHECK(scene.send(ann(), Act{seq + 1, "d4"}) == "stale");
  CHECK(scene.send(ann(), Claim{seq}) == "illegal-action");
  for (const char* ruling : {"resign:2", " timeout:2", "abandon:2", "stop"}) {
    CHECK(scene.act(ann(), ruling) == "illegal-action");
  }
  CHECK(scene.table.seq() == seq);
}

TEST_CASE("the AI can play its own seats and no other") {
  auto scene = cube_game();
  const auto as_seat = [&](Side side) {
    const Command command{.ai_seat = side, .body = Act{scene.table.seq(), "c21c22"}};
    return execute(scene.table, command, scene.time).error().code_name();
  };
  CHECK(as_seat(1) == "not-seated");
  CHECK(as_seat(3) == "out-of-turn");
}

TEST_CASE("a resent command does nothing, and the same id from someone else is no resend") {
  auto scene = chess_game();
  const Command first{ann(), 0, "same", Act{scene.table.seq(), "Nf3"}};
  const auto seq = execute(scene.table, first, scene.time);
  CHECK(scene.send(bob(), Act{*seq, "Nf6"}, "same") == "ok");
  CHECK(execute(scene.table, first, scene.time).value() == *seq);
  CHECK(scene.table.game().steps().size() == 2);
}

TEST_CASE("an event that leaves the position alone makes no action stale") {
  auto scene = chess_game();
  const Seq seen = scene.table.seq();
  REQUIRE(scene.send(bob(), SetAutoClaim{true}) == "ok");
  resume(scene.table, scene.time, scene.time);
  CHECK(scene.table.seq() == seen + 2);
  CHECK(scene.send(ann(), Act{seen, "e4"}) == "ok");
}

TEST_CASE("mate finishes the table") {
  auto scene = chess_game();
  scene.play({"f3", "e5", "g4", "Qh4#"});
  CHECK(scene.outcome() == Outcome{EndReason::checkmate, {2, 1}});
  CHECK(scene.send(ann(), Resign{}) == "game-over");
  CHECK_FALSE(next_deadline(scene.table));
}

TEST_CASE("a threefold draw waits for a claim, or comes at once to a seat that asked for that") {
  auto scene = chess_game();
  const auto there_and_back = [&] { scene.play({"Nf3", "Nf6", "Ng1", "Ng8"}); };
  there_and_back();
  SUBCASE("by claim") {
    there_and_back();
    CHECK(scene.table.status() == Status::playing);
    CHECK(scene.send(eve(), Claim{scene.table.seq()}) == "not-seated");
    CHECK(scene.send(ann(), Claim{scene.table.seq()}) == "ok");
  }
  SUBCASE("by preference") {
    CHECK(scene.send(ann(), SetAutoClaim{true}) == "ok");
    there_and_back();
  }
  CHECK(scene.outcome() == Outcome{EndReason::threefold, {1, 1}});
}

TEST_CASE("a table that never fills closes") {
  Scene scene(new_table("chess"));
  advance(scene.table, scene.time + max_waiting_time - 1);
  CHECK(scene.table.status() == Status::waiting);
  advance(scene.table, scene.time + max_waiting_time);
  CHECK(scene.table.status() == Status::closed);
}

TEST_CASE("a waiting table closes sooner once nobody sits at it") {
  Scene scene(new_table("chess"));
  scene.wait(2 * max_empty_time);
  scene.must(ann(), Vacate{1});
  scene.wait(max_empty_time - 1);
  CHECK(scene.table.status() == Status::waiting);
  scene.wait(1);
  CHECK(scene.last<event::Closed>().reason == CloseReason::expired);
}

TEST_CASE("a game can be claimed only from an opponent who has left it to a stand-in") {
  auto scene = chess_game();
  scene.play({"e4", "e5"});
  scene.must(bob(), SetPresence{false});
  CHECK(scene.send(ann(), ClaimAbsence{}) == "not-allowed");
  scene.wait(30'000);
  CHECK(scene.send(bob(), ClaimAbsence{}) == "not-allowed");
  scene.must(ann(), ClaimAbsence{});
  CHECK(scene.outcome().places == std::vector{1, 2});
}

TEST_CASE("a game with no clock closes when it has long been left") {
  auto create = new_table("chess");
  create.clock.reset();
  auto scene = chess_game(create);
  CHECK(next_deadline(scene.table) == scene.time + max_waiting_time);
  scene.play({"e4", "e5"});
  scene.wait(max_idle_time - 1);
  scene.play({"d4"});
  scene.wait(max_idle_time);
  CHECK(scene.last<event::Closed>().reason == CloseReason::expired);
}

TEST_CASE("one who keeps changing seats is stopped, and the others are not") {
  Scene scene(new_table("classic"));
  std::string answer = "ok";
  for (int i = 0; answer == "ok"; ++i) answer = scene.send(eve(), Sit{2 + i % 2});
  CHECK(answer == "limit-reached");
  CHECK(scene.table.changes_by(eve()) <= max_changes_by_visitor + 1);
  CHECK(scene.send(bob(), Sit{}) == "ok");
  CHECK(scene.send(ann(), SeatAi{6}) == "ok");
}

TEST_CASE("a hint is for the side to move, and is recorded once in each position") {
  auto scene = chess_game();
  const Seq start = scene.table.seq();
  CHECK(scene.send(bob(), TakeHint{start}) == "out-of-turn");
  CHECK(scene.send(eve(), TakeHint{start}) == "not-seated");
  scene.must(ann(), TakeHint{start});
  scene.must(ann(), TakeHint{start});
  CHECK(scene.table.seq() == start + 1);
  CHECK(scene.last<event::Hinted>().side == 1);

  scene.must(ann(), Act{start, "e4"});
  scene.play({"e5"});
  CHECK(scene.send(ann(), TakeHint{start}) == "stale");
  scene.must(ann(), TakeHint{scene.table.seq()});
  CHECK(scene.last<event::Hinted>().side == 1);
}

TEST_CASE("a rated game has no hints and no outside engine") {
  auto create = new_table("chess");
  create.rated = true;
  Scene scene(create);
  CHECK(scene.send(ann(), SeatAi{2, Ai{8, "Stockfish"}}) == "not-allowed");
  scene.must(bob(), Sit{});
  CHECK(scene.send(ann(), TakeHint{scene.table.seq()}) == "not-allowed");
}

TEST_CASE("the host can close a game between AIs, and no game with a person in it") {
  auto create = new_table("chess");
  create.seats = {{1, Ai{}}, {2, bob()}};
  CHECK(Scene(create).send(ann(), Close{}) == "already-started");

  create.seats = {{1, Ai{}}, {2, Ai{}}};
  Scene scene(create);
  CHECK(scene.send(bob(), Close{}) == "not-host");
  scene.must(ann(), Close{});
  CHECK(scene.table.status() == Status::closed);
}

TEST_CASE("with a ready check the game waits for every person, and not for the AI") {
  auto create = new_table("classic");
  create.setup.sides = "135";
  create.ready_check = true;
  create.seats.push_back({5, Ai{}});
  Scene scene(create);
  scene.must(ann(), SetReady{true});
  scene.must(bob(), Sit{});
  CHECK(scene.send(eve(), Sit{}) == "seat-taken");
  CHECK(scene.send(eve(), SetReady{true}) == "not-seated");
  scene.must(ann(), SetReady{false});
  scene.must(bob(), SetReady{true});
  CHECK(scene.table.status() == Status::waiting);
  scene.must(ann(), SetReady{true});
  CHECK(scene.table.status() == Status::playing);
}

TEST_CASE("a challenge is for the one invited, to take or to decline") {
  auto create = new_table("chess");
  create.invitations = {{2, bob()}};
  Scene scene(create);
  CHECK(scene.send(eve(), Sit{}) == "seat-taken");
  CHECK(scene.send(eve(), Sit{2}) == "seat-taken");
  CHECK(scene.send(eve(), Decline{}) == "not-seated");
  SUBCASE("taken") {
    scene.must(bob(), Sit{});
    CHECK(scene.table.status() == Status::playing);
  }
  SUBCASE("declined") {
    scene.must(bob(), Decline{});
    CHECK(scene.last<event::Closed>().reason == CloseReason::declined);
  }
}

TEST_CASE("a rated table has registered people, a clock and the usual start") {
  const auto verdict = [](const std::string& rules, const auto& change) {
    auto create = new_table(rules);
    create.rated = true;
    change(create);
    const auto game = game_for(create, ann());
    return game ? "ok" : game.error().message;
  };
  CHECK(verdict("chess960", [](Create&) {}) == "ok");
  CHECK(verdict("training", [](Create&) {}).contains("opponents"));
  CHECK(verdict("chess", [](Create& it) { it.clock.reset(); }).contains("clock"));
  CHECK(verdict("chess", [](Create& it) { it.seats.push_back({2, Ai{}}); }).contains("AI"));
  CHECK(verdict("chess", [](Create& it) { it.invitations = {{2, eve()}}; }).contains("registered"));
  CHECK(verdict("classic", [](Create& it) { it.setup.rounds = 10; }).contains("round limit"));
  CHECK(verdict("classic", [](Create& it) { it.setup.goal = 0; }).contains("goal"));
  CHECK(verdict("classic", [](Create& it) {
          it.setup.sides = it.setup.rules.lineups.back().sides;
          it.setup.goal = it.setup.rules.lineups.back().goal;
        }) == "ok");
  CHECK(verdict("classic/1", [](Create&) {}) == "ok");
  CHECK(verdict("chess", [](Create& it) {
          it.setup.position = "k7/8/8/8/8/8/8/KQ6 w - -";
        }).contains("position"));

  auto create = new_table("chess");
  create.rated = true;
  Scene scene(create);
  CHECK(scene.send(eve(), Sit{}) == "not-allowed");
  CHECK(scene.send(ann(), SeatAi{2}) == "not-allowed");
  scene.must(bob(), Sit{});
  scene.play({"e4"});
  CHECK(scene.offer(ann(), Offer::take_back) == "not-allowed");
}

TEST_CASE("a game can be aborted until every side has moved") {
  auto scene = chess_game();
  scene.play({"e4"});
  CHECK(scene.send(eve(), Abort{}) == "not-seated");
  SUBCASE("before") {
    scene.must(ann(), Abort{});
    CHECK(scene.last<event::Closed>().reason == CloseReason::aborted);
  }
  SUBCASE("after") {
    scene.play({"e5"});
    CHECK(scene.send(ann(), Abort{}) == "not-allowed");
  }
}

TEST_CASE("a draw offer outlasts its maker's move, and ends with the answer") {
  auto scene = chess_game();
  CHECK(scene.offer(ann(), Offer::stop) == "ok");
  scene.play({"e4"});
  const Seq seen = scene.table.seq();
  SUBCASE("accepted") {
    CHECK(scene.offer(bob(), Offer::stop) == "ok");
    CHECK(scene.outcome() == Outcome{EndReason::agreement, {1, 1}});
  }
  SUBCASE("passed over by a move") {
    scene.play({"e5"});
    CHECK(scene.table.agreed(Offer::stop).empty());
  }
  SUBCASE("withdrawn while the acceptance is on its way") {
    scene.must(ann(), RejectOffer{Offer::stop});
    CHECK(scene.send(bob(), MakeOffer{seen, Offer::stop}) == "stale");
  }
}

TEST_CASE("an AI seat agrees to a stop only when it has nothing to play for") {
  auto create = new_table("classic");
  create.setup.sides = "135";
  create.seats = {{1, ann()}, {3, Ai{}}, {5, Ai{}}};
  // Ann's answer once these sides have scored, and the others have passed, for some rounds.
  const auto answer_when_ahead = [&](const std::vector<Side>& scorers) {
    Scene scene(create);
    const auto points = [](const game::Game& game, Side side) {
      const auto sides = game.view().sides;
      return std::ranges::find(sides, side, &game::SideView::side)->points;
    };
    std::mt19937 random(1);
    const game::Game& game = scene.table.game();
    while (!std::ranges::all_of(scorers, [&](Side side) { return points(game, side) > 0; })) {
      const Side side = game.turn();
      std::vector<std::string> scoring, quiet;
      for (const auto& legal : game.legal_actions()) {
        const auto after = game.clone();
        after->play(legal.action).value();
        (points(*after, side) > points(game, side) ? scoring : quiet).push_back(legal.action);
      }
      const auto& choice =
          std::ranges::contains(scorers, side) && !scoring.empty() ? scoring : quiet;
      const Act act{scene.table.seq(), choice.at(random() % choice.size())};
      const Command command = side == 1 ? Command{ann(), 0, "", act} : Command{{}, side, "", act};
      REQUIRE(execute(scene.table, command, scene.time));
    }
    return scene.offer(ann(), Offer::stop);
  };
  CHECK(answer_when_ahead({}) == "not-allowed");
  CHECK(answer_when_ahead({1}) == "not-allowed");
  CHECK(answer_when_ahead({3}) == "not-allowed");
  CHECK(answer_when_ahead({3, 5}) == "ok");
  CHECK(cube_game().offer(ann(), Offer::stop) == "not-allowed");
}

TEST_CASE("in chess the AI takes a draw only if it cannot mate") {
  const auto answer = [](const std::string& position) {
    auto create = new_table("chess", position);
    create.seats.push_back({2, Ai{}});
    return Scene(create).offer(ann(), Offer::stop);
  };
  CHECK(answer("") == "not-allowed");
  CHECK(answer("k7/8/8/8/8/8/8/K2Q4 w - - 0 1") == "ok");
}

TEST_CASE("an AI seat with a human ally goes by their word on a stop") {
  auto create = new_table("classic");
  create.setup.sides = "135v246";
  create.seats = {{1, ann()}, {3, Ai{}}, {4, Ai{}}, {5, Ai{}}, {6, Ai{}}};
  Scene scene(create);
  scene.must(bob(), Sit{});
  CHECK(scene.offer(ann(), Offer::stop) == "ok");
  CHECK(scene.offer(bob(), Offer::stop) == "ok");
  CHECK(scene.outcome().reason == EndReason::agreement);
}

TEST_CASE("one who resigns cannot stop the AI seats while an ally holds first place for them") {
  auto create = new_table("classic");
  create.seats = {{1, ann()}, {2, Ai{}}, {3, Ai{}}, {4, Ai{}}, {5, Ai{}}, {6, Ai{}}};
  const auto answer = [&](const std::string& sides) {
    create.setup.sides = sides;
    Scene scene(create);
    scene.must(ann(), Resign{});
    return scene.send(ann(), Close{});
  };
  CHECK(answer("135v246") == "not-allowed");
  CHECK(answer("123456") == "ok");
}

TEST_CASE("a take-back undoes the asker's last move and all since") {
  auto scene = chess_game();
  CHECK(scene.offer(ann(), Offer::take_back) == "not-allowed");
  scene.play({"e4", "e5", "Qh5", "Nc6"});
  const Seq before = scene.table.seq();
  CHECK(scene.offer(ann(), Offer::take_back) == "ok");
  CHECK(scene.table.game().steps().size() == 4);
  CHECK(scene.offer(bob(), Offer::take_back) == "ok");
  CHECK(scene.table.game().steps().size() == 2);
  CHECK(scene.send(ann(), Act{before, "Bc4"}) == "stale");
  scene.play({"Nf3"});
}

TEST_CASE("offers cannot grow a log without end, nor use up the opponent's") {
  auto scene = chess_game();
  while (scene.offer(ann(), Offer::stop) == "ok") scene.must(ann(), RejectOffer{Offer::stop});
  CHECK(scene.table.seat(1)->requests == max_requests_per_seat);
  CHECK(scene.offer(bob(), Offer::stop) == "ok");
  CHECK(scene.offer(ann(), Offer::stop) == "ok");
}

TEST_CASE("a rematch moves everyone one seat on, and starts when all have asked") {
  auto old = cube_game();
  CHECK(rematch_of(old.table, ann()).error().code_name() == "not-allowed");
  old.must(ann(), Abort{});
  CHECK(rematch_of(old.table, eve()).error().code_name() == "not-seated");

  Scene next(rematch_of(old.table, ann()).value());
  CHECK(next.table.seat_of(ann())->side == 2);
  CHECK(next.table.seat(1)->ai() != nullptr);
  CHECK(next.send(eve(), Sit{}) == "seat-taken");
  next.must(bob(), rematch_of(old.table, bob()).value());
  CHECK(next.table.seat_of(bob())->side == 3);
  CHECK(next.table.status() == Status::playing);
}
