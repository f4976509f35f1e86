#include "engine-core/table/timing.hpp"

#include <doctest/doctest.h>

#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold;
using namespace sixfold::command;
using namespace sixfold::fixtures;
using game::EndReason;
using game::Outcome;

namespace {

/// Both have moved, so the clocks run: a minute each, with a lag gain of 710 ms.
Scene running_game(const Create& create = new_table("chess")) {
  auto scene = chess_game(create);
  scene.play({"e4", "e5"});
  return scene;
}

Create rated_table() {
  auto create = new_table("chess");
  create.rated = true;
  return create;
}

}  // namespace

TEST_CASE("a first move is free, and a game in which it does not come is aborted") {
  auto scene = chess_game(rated_table());
  scene.wait(29'999);
  scene.play({"e4"});
  CHECK(time_left(scene.table, 1, scene.time) == 60'000);
  scene.wait(30'000);
  CHECK(scene.last<event::Closed>().reason == CloseReason::no_first_move);
}

TEST_CASE("alone with the AI, a person has no first-move timer and need not stay") {
  auto create = new_table("chess");
  create.seats.push_back({2, Ai{}});
  Scene scene(create);
  scene.must(ann(), SetPresence{false});
  CHECK(scene.table.seat(1)->presence == Presence::here);
  CHECK_FALSE(first_move_deadline(scene.table));
  CHECK(time_left(scene.table, 1, scene.time + 1000) == 59'000);
}

TEST_CASE("a move costs its time and earns the increment") {
  auto scene = running_game();
  scene.wait(10'000);
  scene.play({"d4"});
  CHECK(time_left(scene.table, 1, scene.time + 5000) == 52'000);
  CHECK(time_left(scene.table, 2, scene.time + 5000) == 55'000);
}

TEST_CASE("a clock starts when the move before is told, and stands still for any commit") {
  auto scene = running_game();
  const auto commit = [&](Millis took) {
    scene.table.excuse(took);
    scene.time += took;
  };
  scene.play({"d4"});
  commit(500);
  CHECK(time_left(scene.table, 2, scene.time) == 60'000);
  scene.wait(1000);
  REQUIRE(scene.offer(ann(), Offer::stop) == "ok");
  CHECK(scene.table.events().back().excused == 500);
  commit(1);
  CHECK(flag_time(scene.table) == scene.time + 59'000 + 1000);
  scene.play({"d5"});
  CHECK(time_left(scene.table, 2, scene.time) == 61'000);
}

TEST_CASE("a take-back puts the clocks where they stood, however often") {
  auto scene = running_game();
  scene.wait(5000);
  scene.play({"d4", "d5"});
  for (int i = 0; i < 3; ++i) {
    scene.wait(500);
    scene.play({"c4"});
    scene.wait(700);
    if (i > 0) scene.play({"c6"});
    REQUIRE(scene.offer(ann(), Offer::take_back) == "ok");
    REQUIRE(scene.offer(bob(), Offer::take_back) == "ok");
    CHECK(time_left(scene.table, 1, scene.time) == 57'000);
    CHECK(time_left(scene.table, 2, scene.time) == 62'000);
  }
}

TEST_CASE("with days per move, each move has them all") {
  auto create = new_table("chess");
  create.clock = TimeControl::days_per_move(2);
  auto scene = running_game(create);
  scene.wait(2 * one_day - 1);
  scene.play({"d4"});
  CHECK(time_left(scene.table, 1, scene.time) == 2 * one_day);
  CHECK_FALSE(needs_presence(scene.table));
  REQUIRE(scene.offer(ann(), Offer::take_back) == "ok");
  scene.wait(one_day);
  REQUIRE(scene.offer(bob(), Offer::take_back) == "ok");
  scene.play({"c4"});
  CHECK(time_left(scene.table, 2, scene.time) == 2 * one_day);
  scene.wait(2 * one_day);
  CHECK(scene.outcome() == Outcome{EndReason::timeout, {1, 2}});
}

TEST_CASE("the lag gain grows with the expected length, up to a second") {
  CHECK(lag_gain({60'000, 0}) == 390);
  CHECK(lag_gain({60'000, 2000}) == 710);
  CHECK(lag_gain({600'000, 0}) == 1000);
}

TEST_CASE("lag is refunded up to the round trip, the time taken and the quota") {
  auto scene = running_game();
  const auto white_moves = [&](const char* move, const char* reply, Millis taken, Millis trip) {
    scene.round_trip = trip;
    scene.wait(taken);
    scene.play({move});
    const auto lag = scene.last<event::Stepped>().lag.value();
    scene.play({reply});
    return std::pair(lag.refund, lag.quota);
  };
  using Lag = std::pair<Millis, Millis>;
  CHECK(white_moves("a3", "a6", 1000, 200) == Lag{200, 2640});
  CHECK(time_left(scene.table, 1, scene.time) == 61'200);
  CHECK(white_moves("b3", "b6", 50, 200) == Lag{50, 3300});
  CHECK(white_moves("c3", "c6", 9000, 9000) == Lag{3300, 710});
  CHECK(white_moves("d3", "d6", 9000, 9000) == Lag{710, 710});
  CHECK(scene.table.seat(2)->lag_quota == 7 * 710);
}

TEST_CASE("a move and a flag cannot both win") {
  auto scene = running_game();
  scene.round_trip = 300;
  SUBCASE("a move that only lag made late counts") {
    scene.wait(60'299);
    CHECK(scene.act(ann(), "d4") == "ok");
    CHECK(time_left(scene.table, 1, scene.time) == 2001);
  }
  SUBCASE("a later one does not, and the flag follows") {
    scene.wait(60'300);
    CHECK(scene.act(ann(), "d4") == "game-over");
    scene.wait(700);
    CHECK(scene.outcome() == Outcome{EndReason::timeout, {2, 1}});
    CHECK(time_left(scene.table, 1, scene.time) == 0);
  }
  SUBCASE("a flag that is due falls first, even if no timer has fired") {
    scene.time += 61'000;
    scene.round_trip = 2000;
    CHECK(scene.act(ann(), "d4") == "game-over");
    CHECK(scene.outcome().reason == EndReason::timeout);
  }
}

TEST_CASE("a flag is a draw when the opponent cannot mate") {
  auto scene = chess_game(new_table("chess", "k7/8/8/8/8/8/8/K2Q4 w - - 0 1"));
  scene.play({"Qd2", "Kb8"});
  scene.wait(61'000);
  CHECK(scene.outcome() == Outcome{EndReason::timeout, {1, 1}});
}

TEST_CASE("at six seats a resignation or a flag takes out one side, and the clock goes on") {
  auto create = new_table("classic");
  create.seats = {{1, Ai{}}, {2, ann()}, {3, Ai{}}, {4, Ai{}}, {5, Ai{}}, {6, Ai{}}};
  Scene scene(create);
  scene.wait(20'000);
  scene.must(ann(), Resign{});
  CHECK(scene.send(ann(), Resign{}) == "not-seated");
  CHECK(next_deadline(scene.table) == scene.time + 40'000);
  scene.wait(40'000);
  CHECK(scene.table.game().turn() == 3);
  CHECK(time_left(scene.table, 3, scene.time) == 60'000);
}

TEST_CASE("a turn is charged up to an outage, and again only after a grace") {
  auto scene = running_game();
  const Time since = scene.time + 10'000;
  resume(scene.table, since, scene.time += 3'600'000);
  CHECK(time_left(scene.table, 1, scene.time + resume_grace) == 50'000);
  CHECK(time_left(scene.table, 1, scene.time + resume_grace + 1) == 49'999);
}

TEST_CASE("one who stays away from a rated game abandons it") {
  auto scene = running_game(rated_table());
  scene.must(bob(), SetPresence{false});
  CHECK(absence_deadline(scene.table, *scene.table.seat(2)) == scene.time + 14'000);
  SUBCASE("unless they return in time") {
    scene.wait(13'999);
    scene.must(bob(), SetPresence{true});
    scene.wait(20'000);
    CHECK(scene.table.status() == Status::playing);
  }
  SUBCASE("or an outage has kept them out") {
    resume(scene.table, scene.time, scene.time + 100'000);
    scene.wait(129'999);
    CHECK(scene.table.status() == Status::playing);
  }
  SUBCASE("otherwise") {
    scene.wait(14'000);
    CHECK(scene.outcome() == Outcome{EndReason::abandonment, {1, 2}});
  }
}

TEST_CASE("at an unrated table the AI stands in until the owner returns") {
  auto scene = running_game();
  const auto ai_plays = [&](const char* move) {
    return execute(scene.table, {.ai_seat = 1, .body = Act{scene.table.seq(), move}}, scene.time)
        .has_value();
  };
  scene.must(ann(), SetPresence{false});
  CHECK_FALSE(ai_plays("d4"));
  scene.wait(14'000);
  CHECK(ai_plays("d4"));
  CHECK(scene.last<event::Stepped>().stand_in == Ai::default_level);
  scene.play({"d6"});
  CHECK_FALSE(scene.last<event::Stepped>().stand_in);
  scene.must(ann(), SetPresence{true});
  CHECK_FALSE(ai_plays("c4"));
  scene.play({"c4"});
}
