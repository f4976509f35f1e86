#include "server/tables/decide.hpp"

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "server/seats/ai_seats.hpp"
#include "server/tables/event_json.hpp"

using namespace sixfold;
using namespace sixfold::server;
using namespace sixfold::server::command;
using namespace sixfold::server::fixtures;
using game::EndReason;
using game::Outcome;

namespace {

struct Scene {
  explicit Scene(const Create& create) { REQUIRE(send(ann(), create) == "ok"); }

  /// "ok", or the refusal's code.
  std::string send(const Account& author, CommandBody body, std::string id = "") {
    if (id.empty()) id = "command-" + std::to_string(++sent);
    const auto result = execute(table, {author, 0, id, std::move(body)}, time);
    return result ? "ok" : std::string(result.error().code_name());
  }

  std::string act(const Account& author, const std::string& action) {
    return send(author, Act{table.seq(), action});
  }

  /// Ann and Bob in turn.
  void play(std::initializer_list<const char*> actions) {
    for (const char* action : actions) {
      REQUIRE(act(table.game().turn() == 1 ? ann() : bob(), action) == "ok");
    }
  }

  [[nodiscard]] Outcome outcome() const {
    return std::get<event::Finished>(table.events().back().body).outcome;
  }

  Table table{"table"};
  Time time = 1'000'000;
  int sent = 0;
};

/// Ann has White and Bob has Black.
Scene chess_game(const std::string& position = "") {
  Scene scene(new_table("chess", position));
  REQUIRE(scene.send(bob(), Sit{}) == "ok");
  return scene;
}

/// Ann has side 1, Bob side 2, and the AI the rest.
Scene cube_game() {
  Scene scene(new_table("classic"));
  REQUIRE(scene.send(bob(), Sit{}) == "ok");
  for (const Side side : {3, 4, 5, 6}) REQUIRE(scene.send(ann(), SeatAi{side}) == "ok");
  return scene;
}

}  // namespace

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
  resume(scene.table, scene.time);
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

TEST_CASE("a move costs its time and earns the increment") {
  auto scene = chess_game();
  scene.time += 10'000;
  scene.play({"e4"});
  CHECK(scene.table.time_left(1, scene.time + 5000) == 52'000);
  CHECK(scene.table.time_left(2, scene.time + 5000) == 55'000);
  CHECK(next_deadline(scene.table) == scene.time + 60'000);
}

TEST_CASE("a move and a flag cannot both win") {
  auto scene = chess_game();
  scene.time += 59'999;
  CHECK(scene.act(ann(), "e4") == "ok");
  scene.time += 60'000;
  CHECK(scene.act(bob(), "e5") == "game-over");
  CHECK(scene.outcome() == Outcome{EndReason::timeout, {1, 2}});
  CHECK(scene.table.time_left(2, scene.time) == 0);
}

TEST_CASE("at six seats a flag or a resignation takes out one side, and the clock goes on") {
  auto scene = cube_game();
  scene.time += 20'000;
  CHECK(scene.send(bob(), Resign{}) == "ok");
  CHECK(scene.send(bob(), Resign{}) == "not-seated");
  CHECK(scene.table.time_left(2, scene.time) == 60'000);
  CHECK(next_deadline(scene.table) == scene.time + 40'000);
  advance(scene.table, scene.time + 40'000);
  CHECK(scene.table.status() == Status::playing);
  CHECK(scene.table.game().turn() == 3);
  CHECK(scene.table.time_left(3, scene.time + 40'000) == 60'000);
}

TEST_CASE("nobody pays for an outage") {
  auto scene = chess_game();
  scene.time += 3'600'000;
  resume(scene.table, scene.time);
  CHECK(scene.table.time_left(1, scene.time) == 60'000);
  CHECK(scene.act(ann(), "e4") == "ok");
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

TEST_CASE("changing seats cannot grow a log without end") {
  Scene scene(new_table("classic"));
  std::string answer = "ok";
  for (int i = 0; answer == "ok"; ++i) answer = scene.send(bob(), Sit{2 + i % 2});
  CHECK(answer == "limit-reached");
  CHECK(scene.table.events().size() <= max_seat_changes + 1);
  CHECK(scene.send(ann(), Close{}) == "ok");
}

TEST_CASE("the stored text of a table's events folds into the same table") {
  auto scene = cube_game();
  scene.time += 1234;
  scene.play({"d31d33"});
  resume(scene.table, scene.time += 5000);
  REQUIRE(scene.send(bob(), Resign{}, "last") == "ok");

  Table again("table");
  for (const Event& event : scene.table.events()) {
    again.apply(parse_event(event_text(event), event.cause));
    CHECK(event_text(again.events().back()) == event_text(event));
  }
  CHECK(again.game().position() == scene.table.game().position());
  CHECK(again.time_left(1, scene.time) == 60'766);
  CHECK(again.flag_time() == scene.table.flag_time());
  CHECK(again.result_of("bob-id:last") == again.seq());
}

TEST_CASE("a log in the first format opens") {
  // Stored games look like this for good. Never edit these lines to make the test pass.
  Table table("table");
  for (const char* text : {
           R"({"type":"created","seq":1,"at":1,"host":{"id":"a","name":"Ann"},"rules":"chess/1",)"
           R"("profile":null,"position":"7k/5K2/4R3/8/8/8/8/8 w - - 0 1","sides":"12","rounds":0,)"
           R"("clock":{"initial_ms":9000,"increment_ms":0},"listed":true})",
           R"({"type":"seated","seq":2,"at":1,"side":2,"occupant":{"kind":"ai","level":1}})",
           R"({"type":"vacated","seq":3,"at":2,"side":2})",
           R"({"type":"seated","seq":4,"at":3,"side":2,"occupant":{"kind":"ai","level":5}})",
           R"({"type":"seated","seq":5,"at":4,"side":1,)"
           R"("occupant":{"kind":"person","account":{"id":"a","name":"Ann"}}})",
           R"({"type":"started","seq":6,"at":4})",
           R"({"type":"auto-claim-set","seq":7,"at":5,"side":1,"enabled":true})",
           R"({"type":"resumed","seq":8,"at":6})",
           R"({"type":"stepped","seq":9,"at":506,"side":1,"action":"e6h6","notation":"Rh6#",)"
           R"("clock_ms":8500})",
           R"({"type":"finished","seq":10,"at":506,)"
           R"("outcome":{"reason":"checkmate","places":[1,2]}})",
       }) {
    table.apply(parse_event(text, ""));
  }
  CHECK(table.status() == Status::finished);
  CHECK(table.game().position() == "7k/5K2/7R/8/8/8/8/8 b - - 1 1");
  CHECK(table.seat(1)->auto_claim);
  CHECK(table.seat(2)->ai()->level == 5);
  CHECK(table.time_left(1, 9999) == 8500);
}

TEST_CASE("a damaged log is refused") {
  auto scene = chess_game();
  const Seq next = scene.table.seq() + 1;
  CHECK_THROWS(scene.table.apply({next + 1, 0, event::Resumed{}}));
  CHECK_THROWS(scene.table.apply({next, 0, event::Vacated{6}}));
  CHECK_THROWS(scene.table.apply({next, 0, event::Stepped{1, "e2e5", "e5"}}));
}

TEST_CASE("the AI thinks by its level, and within its clock") {
  auto create = new_table("chess");
  create.seats = {{1, Ai{4}}, {2, ann()}};
  const Scene scene(create);
  CHECK(thinking_time(scene.table, 1000, scene.time) == 500);
  CHECK(thinking_time(scene.table, 100'000, scene.time) == 3000);
  CHECK(thinking_time(scene.table, 1000, scene.time + 59'900) == 50);
}
