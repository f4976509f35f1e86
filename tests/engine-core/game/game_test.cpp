#include <doctest/doctest.h>

#include "engine-core/game/ruling.hpp"
#include "tests/engine-core/game/games.hpp"

// What every Game promises, whatever its rules.
namespace sixfold::game::test {
namespace {

TEST_CASE("the seven built-in rules are found by key and by id") {
  std::string ids;
  for (const Rules& each : built_in_rules()) {
    ids += each.id + " ";
    CHECK(rules(each.key).id == each.id);
    CHECK(rules(each.id).title == each.title);
  }
  CHECK(ids == "chess/1 chess960/1 classic/2 training/2 asgard/2 rubik/2 hodge/2 ");
  const auto unknown = find_rules("classic/3");
  CHECK(unknown.error().code == ErrorCode::unknown_rules);
  CHECK(unknown.error().message.contains("chess, chess960, classic, training"));
}

TEST_CASE("only Chess960 draws a start position") {
  for (const Rules& each : built_in_rules()) {
    CHECK(draw_start(each, 5).empty() == (each.key != "chess960"));
  }
}

TEST_CASE("a game's completed set-up starts the same game, for every lineup") {
  for (const Rules& each : built_in_rules()) {
    for (const auto& [sides, rounds, goal] : each.lineups) {
      const auto game = played({each, draw_start(each, 5), sides});
      CHECK(game->setup().sides == sides);
      CHECK(game->setup().rounds == rounds);
      CHECK(game->setup().goal.value_or(0) == goal);
      CHECK(game->seats() == sides_of(sides));
      CHECK(played(game->setup())->position() == game->position());
    }
  }
}

TEST_CASE("a refused step changes nothing") {
  for (const Rules& each : built_in_rules()) {
    const auto game = played({each});
    for (int stage = 0; stage < 10 && !game->outcome(); ++stage) {
      const auto before = game->clone();
      for (const auto* text : {"", "nonsense", "a11a11", "e1e1", "K@a11", "claim", "resign:7"}) {
        INFO(each.key, " ", text);
        REQUIRE_FALSE(game->play(text).has_value());
      }
      CHECK(game->position() == before->position());
      CHECK(game->hash() == before->hash());
      CHECK(game->steps().size() == before->steps().size());
      CHECK(game->perft(2) == before->perft(2));
      play_on(*game, 7);
    }
  }
}

TEST_CASE("check foretells the step that play makes, and a clone goes its own way") {
  for (const Rules& each : built_in_rules()) {
    const auto game = played({each});
    play_on(*game, 30);
    const std::string before = game->position();
    const auto actions = game->legal_actions();
    CHECK(actions.size() == game->perft(1));
    for (const ActionView& action : actions) {
      const auto copy = game->clone();
      CHECK(game->check(action.action).value() == copy->play(action.action).value());
      CHECK(copy->step_view(30).capture == action.capture);
    }
    CHECK(game->position() == before);
  }
}

TEST_CASE("a finished game refuses steps, and undo leads back to the start") {
  for (const Rules& each : built_in_rules()) {
    const auto game = played({each});
    play_on(*game, 20);
    REQUIRE(game->play("stop").has_value());
    CHECK(game->outcome()->reason == EndReason::agreement);
    CHECK(game->legal_actions().empty());
    CHECK(game->play("resign:1").error().code == ErrorCode::game_over);

    for (int steps = 0; steps < 21; ++steps) REQUIRE(game->undo());
    CHECK_FALSE(game->undo());
    CHECK_FALSE(game->outcome().has_value());
    CHECK(game->position() == game->setup().position);
  }
}

TEST_CASE("rulings and reasons read back from their names") {
  for (const std::string text :
       {"resign:1", "timeout:6", "abandon:3", "timeout:1:draw", "stop", "claim"}) {
    CHECK(to_text(parse_ruling(text).value()) == text);
  }
  for (const auto* text : {"resign", "resign:0", "resign:12", "stop:1"}) {
    CHECK_FALSE(parse_ruling(text).has_value());
  }
  CHECK(end_reason_named("last-standing") == EndReason::last_standing);
  CHECK_FALSE(end_reason_named("boredom").has_value());
}

}  // namespace
}  // namespace sixfold::game::test
