#include "engine-core/game/records/game_file.hpp"

#include <algorithm>
#include <format>

#include <doctest/doctest.h>

#include "engine-core/game/records/rules_file.hpp"
#include "tests/engine-core/game/games.hpp"

namespace sixfold::records {
namespace {

using namespace game::test;

std::string file(const std::string& members) {
  return R"({"format": "sixfold-game", "version": 1, )" + members + "}";
}

std::string refusal(const std::string& members) {
  const auto game = read_game(file(members));
  return game ? "accepted" : game.error().message;
}

void check_round_trip(const game::Game& game) {
  const auto loaded = read_game(write_game(game));
  REQUIRE(loaded.has_value());
  CHECK(std::ranges::equal((*loaded)->steps(), game.steps()));
  CHECK((*loaded)->position() == game.position());
  CHECK((*loaded)->outcome() == game.outcome());
  CHECK((*loaded)->setup().rounds == game.setup().rounds);
  CHECK((*loaded)->setup().goal == game.setup().goal);
  CHECK((*loaded)->setup().sides == game.setup().sides);
  CHECK((*loaded)->setup().rules.id == game.setup().rules.id);
}

TEST_CASE("a flag in a game file keeps its result, whatever a search would find") {
  const std::string forced =
      R"("rules": "chess/1", "position": "8/8/8/8/8/5k2/8/6qK w - - 0 60", )";
  for (const std::string ruling : {"timeout:1", "abandon:1"}) {
    const auto won = read_game(file(std::format(R"({}"steps": ["{}"])", forced, ruling)));
    REQUIRE(won.has_value());
    CHECK((*won)->outcome()->places == std::vector{2, 1});
    check_round_trip(**won);

    (*won)->undo();
    (*won)->play(ruling).value();
    CHECK((*won)->outcome()->places == std::vector{1, 1});
    check_round_trip(**won);
  }
  CHECK(refusal(forced + R"("steps": ["timeout:1"],
      "result": {"reason": "timeout", "places": [2, 1]})") == "accepted");
  CHECK(refusal(R"("rules": "chess/1", "steps": ["timeout:1:draw"],
      "result": {"reason": "timeout", "places": [1, 1]})") == "accepted");
  CHECK(refusal(R"("rules": "classic/1", "steps": ["timeout:1:draw"])").ends_with("no draws"));
}

TEST_CASE("a game of any rules loads as it was saved, unfinished or with resignations") {
  for (const game::Rules& each : game::built_in_rules()) {
    CAPTURE(each.key);
    const auto game = played({each, game::draw_start(each, 3)});
    check_round_trip(*game);
    for (const game::Side side : game->seats()) {
      play_on(*game, 15);
      if (!game->outcome() && game->in_play(side))
        game->play("resign:" + std::to_string(side)).value();
      check_round_trip(*game);
    }
    CHECK(game->outcome().has_value());
  }
}

TEST_CASE("a saved game keeps the parameters and the set-up that it was played with") {
  const auto own = read_rules(R"({"format": "sixfold-rules", "version": 1, "id": "rich/3",
                                  "laws": "training/1", "points": {"pawn": 50}})");
  const auto game = played({own.value(), "a11=1R,a14=4P 1 7 1 - - - -", "", 11}, "a11a14");
  check_round_trip(*game);
  CHECK(read_game(write_game(*game)).value()->position() == "a14=1R 1 8 1 - 50,0,0,0,0,0 - -");
}

TEST_CASE("a saved game keeps its teams and its goal, and one of version 1 its laws") {
  const auto game = played({.rules = rules("classic"), .sides = "135v246", .goal = 5}, "c31c33");
  play_on(*game, 100);
  REQUIRE(game->outcome().value().reason == game::EndReason::goal);
  check_round_trip(*game);
  check_round_trip(*played({.rules = rules("classic"), .goal = game::Setup::no_goal}));
  check_round_trip(*played({rules("classic/1")}, "c31c33"));
}

TEST_CASE("a chess game is saved in exactly the form of version 1") {
  CHECK(write_game(*played({rules("chess")}, "e4 resign:2")) == R"({
  "format": "sixfold-game",
  "version": 1,
  "rules": "chess/1",
  "position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
  "steps": [
    "e2e4",
    "resign:2"
  ],
  "result": {
    "reason": "resignation",
    "places": [
      1,
      2
    ]
  }
}
)");
}

TEST_CASE("a game file written by hand needs only rules and steps, in either form") {
  const auto game = read_game(
      "\xEF\xBB\xBF" +
      file("\"rules\": \"classic\",\r\n\"sides\": \"14\", \"steps\": [\"Nd4.L1-e4.L3\"]"));
  CHECK(game.value()->steps()[0].action == "d41e43");
  CHECK(game.value()->turn() == 4);
}

TEST_CASE("a broken game file is refused with the part at fault") {
  CHECK(refusal(R"("rules": "classic", "steps": ["c31c32", "c32c33"])") ==
        "step 2, 'c32c33': the piece on c3.L2 is White's, and it is East's turn");
  CHECK(refusal(R"("rules": "classic", "steps": ["stop", "stop"])") ==
        "step 2, 'stop': the game is over");
  CHECK(refusal(R"("rules": "classic", "position": "a11=1K 1 1 14 - - - -", "steps": [])") ==
        "the set-up: Black has no king");
  CHECK(refusal(R"("rules": "go", "steps": [])").starts_with("'rules': there are no rules 'go'"));
  CHECK(refusal(R"("rules": {}, "steps": [])").starts_with("'rules': this is not a sixfold-rules"));
  CHECK(refusal(R"("steps": [])").starts_with("'rules': give the id"));
  CHECK(refusal(R"("rules": "chess", "moves": [])")
            .starts_with("'steps' is missing; 'moves' is no key"));
  CHECK(refusal(R"("rules": "chess", "steps": [1])") == "'steps' must be a list of strings");
  CHECK(refusal(R"("rules": "chess", "steps": [], "steps": [])") == "'steps' is given twice");
  CHECK(read_game(R"({"format": "sixfold-game", "version": 2})")
            .error()
            .message.contains("version 2"));
}

TEST_CASE("a game file's result must be the one that its steps lead to") {
  const auto with = [](const std::string& steps, const std::string& result) {
    return refusal(R"("rules": "chess", "steps": [)" + steps + R"(], "result": )" + result);
  };
  const std::string white_wins = R"({"reason": "resignation", "places": [1, 2]})";
  CHECK(with(R"("resign:2")", white_wins) == "accepted");
  CHECK(with(R"("resign:1")", white_wins) ==
        "the result is given as resignation with the places '1 2', "
        "but the steps lead to resignation with the places '2 1'");
  CHECK(with("", white_wins).ends_with("the steps lead to a game that goes on"));
  CHECK(with("", R"({"reason": "boredom", "places": ["1"]})") ==
        "'result.reason' must be a reason for a game's end, such as last-standing, not the text "
        "'boredom'; 'result.places' must be a list of whole numbers");
}

TEST_CASE("a game file holds as many steps as its limit, and no more") {
  const auto game = played({rules("training"), "- 1 1 1 - - - -"});
  for (std::size_t i = 0; i < max_game_file_steps; ++i) game->play("pass").value();
  CHECK(read_game(write_game(*game)).value()->steps().size() == max_game_file_steps);
  game->play("pass").value();
  CHECK(read_game(write_game(*game)).error().code == ErrorCode::too_large);
  CHECK(read_game(std::string(max_game_file_bytes + 1, ' ')).error().code == ErrorCode::too_large);
}

}  // namespace
}  // namespace sixfold::records
