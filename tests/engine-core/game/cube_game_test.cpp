#include "engine-core/game/cube_game.hpp"

#include <doctest/doctest.h>

#include "engine-core/game/cube_laws.hpp"
#include "tests/engine-core/game/games.hpp"

namespace sixfold::game::test {
namespace {

std::string refusal(const Setup& setup) {
  const auto game = start(setup);
  return game ? "accepted" : game.error().message;
}

constexpr const char* two_kings = "a11=1K,h88=4K 1 1 14 - 0,0,0,0,0,0 - -";

TEST_CASE("a cube game takes its default round limit from the number of sides that took part") {
  CHECK(played({rules("classic/1")})->setup().sides == "123456");
  CHECK(played({rules("classic/1"), "", "41"})->setup().rounds == 100);
  CHECK(played({rules("classic/1"), two_kings})->setup().rounds == 100);
  CHECK(played({rules("classic/1"), "a11=1K,h88=3K 1 1 13 5 - - -"})->setup().rounds == 60);
  CHECK(played({rules("training/1")})->setup().rounds == Setup::no_round_limit);
}

TEST_CASE("a cube game refuses sides and round limits that its rules do not offer") {
  CHECK(refusal({rules("classic/1"), "", "12"}) ==
        "the sides in classic can be 123456, 12345, 1245, 135, 14, not '12'");
  CHECK(refusal({rules("asgard/1"), "", "14"}) == "the sides in asgard can be 123456, not '14'");
  CHECK(refusal({rules("classic/1"), two_kings, "135"}) ==
        "the position has the sides '14' in play, not '135'");
  CHECK(refusal({rules("classic/1"), "", "", 501}) ==
        "the round limit is 501, and must be 10 to 500");
  CHECK(refusal({rules("classic/1"), "", "", 500}) == "accepted");
}

TEST_CASE("a cube game ends at its round limit") {
  const auto game = played({rules("classic/1"), two_kings, "", 10});
  play_on(*game, 100);
  CHECK(game->steps().size() == 20);
  CHECK(game->outcome() == Outcome{EndReason::round_limit, {1, 0, 0, 1, 0, 0}});
}

TEST_CASE("rulings take cube sides out at any moment, keep the seats and can be undone") {
  const auto game = played({rules("classic/1"), "", "135"}, "c31c32 timeout:5");
  CHECK(game->steps().back() == Step{5, "timeout:5", "timeout:5", true});
  CHECK(game->step_view(1).kind == ActionKind::pass);
  CHECK(game->turn() == 3);
  CHECK(game->play("resign:5").error().message == "West is not in play");
  CHECK(game->play("resign:2").error().message == "East is not in play");

  REQUIRE(game->play("abandon:3").has_value());
  CHECK(game->outcome() == Outcome{EndReason::last_standing, {1, 0, 2, 0, 3, 0}});
  CHECK(game->seats() == std::vector{1, 3, 5});
  game->undo();
  game->undo();
  CHECK(game->in_play(5));
  CHECK(game->view().pieces.size() == 48);
}

TEST_CASE("the cube view shows stacks, their labels, anchors and reserves") {
  const View view = played({rules("rubik/1"),
                            "c33=2N1P,d33=1Q1R1K,e33=1N1N,f33=2B2B2B 1 4 123456 - 7,0,0,0,0,0 1P1B "
                            "233333"})
                        ->view();
  std::string labels;
  for (const StackView& stack : view.stacks) labels += stack.label + ";";
  CHECK(labels == "contested;royal pair;pair;fusion;");
  CHECK(view.round == 4);
  CHECK(view.core.size() == 64);
  CHECK(view.targets.size() == 96);
  CHECK(view.pieces.at(4).height == 2);
  const SideView& white = view.sides.at(0);
  CHECK(white.name == "White");
  CHECK(white.points == 7);
  CHECK(white.anchors == 2);
  CHECK(white.layer_turns == 2);
  CHECK(white.reserve == "PB");
}

TEST_CASE("the cube view shows a waiting king in check, and no core in version 1 of classic") {
  const View view = played({rules("classic/1"), "a11=1K,a15=1R,a18=4K 1 1 14 - - - -"})->view();
  CHECK(view.checks == std::vector{448});
  CHECK(view.core.empty());
  CHECK(view.targets.empty());
}

TEST_CASE("a hodge seat commands three armies, and its move has three arrows") {
  const auto game = played({rules("hodge/1")}, "c31c32");
  CHECK(game->view().sides.at(1).armies == std::vector{2, 4, 6});
  std::vector<int> cells;
  for (const auto [from, to] : game->step_view(0).arrows) cells.insert(cells.end(), {from, to});
  CHECK(cells == std::vector{18, 82, 130, 138, 144, 145});
}

TEST_CASE("restores, layer turns and promotions are taken apart for a pointer") {
  const auto rubik = played({rules("rubik/1"), "- 1 1 123456 - - 1Q 333333"}, "Q@d31 Z1+");
  CHECK(rubik->step_view(0).kind == ActionKind::restore);
  CHECK(rubik->step_view(0).piece == 'Q');
  CHECK(rubik->step_view(0).arrows.at(0).from == -1);
  CHECK(rubik->step_view(1).kind == ActionKind::layer_turn);

  const auto training = played({rules("training/1"), "c37=1P,d48=4R 1 1 1 - - - -"}, "c37d48r");
  CHECK(training->step_view(0).piece == 'R');
  CHECK(training->step_view(0).capture);
}

TEST_CASE("a cube game takes its line-up's goal, or one of its own within the limits") {
  CHECK(played({rules("classic")})->setup().goal == 100);
  CHECK(played({rules("classic"), two_kings})->setup().goal == 200);
  CHECK(played({rules("classic"), "", "63v52v41"})->setup().sides == "14v25v36");
  CHECK(played({rules("classic/1")})->setup().goal == Setup::no_goal);
  CHECK(refusal({.rules = rules("classic"), .goal = 10'000}) ==
        "the goal is 10000, and must be 1 to 9999");
  CHECK(refusal({rules("classic"), "", "12v34v56"}).ends_with("14v25v36, 135v246, not '12v34v56'"));
  CHECK(refusal({rules("classic/1"), "", "14v25v36"}).starts_with("the sides in classic can be"));
}

TEST_CASE("the cube view shows the race: teams, places, income and the last round") {
  const auto game = played({.rules = rules("classic"), .sides = "14v25v36", .goal = 1}, "c31c33");
  const View view = game->view();
  CHECK(view.core.size() == 64);
  CHECK(view.goal == 1);
  CHECK(view.last_round);
  CHECK(view.sides.at(0).income == 1);
  CHECK(view.sides.at(3).team == 1);
  CHECK(view.sides.at(3).place == 1);
  CHECK(view.sides.at(1).place == 2);
  CHECK_FALSE(played(game->setup())->view().last_round);
}

TEST_CASE("the laws in brief follow the game's own parameters") {
  const auto brief = [](const Setup& setup) {
    return laws_in_brief(cube_position(*played(setup)));
  };
  CHECK(
      brief({.rules = rules("classic"), .goal = 50}) ==
      std::vector<std::string>{
          "Score what you capture, plus 1 a turn for each of your pieces in the core (3 at most).",
          "A mate scores 10 and only sends the king home.",
          "When a round ends with anyone at 50 points, the highest score wins."});
  CHECK(brief({rules("classic"), "", "14"}).front().ends_with("of your pieces in the core."));
  CHECK(brief({rules("classic/1")}).back() == "The highest score after round 60 wins.");
  CHECK(brief({rules("asgard")}).front().ends_with("2 for any rival that you land on."));
  CHECK(brief({rules("rubik")}).back().ends_with("a cost of 20 points, once in a game."));
}

}  // namespace
}  // namespace sixfold::game::test
