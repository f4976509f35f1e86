// What version 2 of the laws adds: points for the core, the retreat and the goal.
#include <doctest/doctest.h>

#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

const std::string kings = "a11=1K,h78=4K,";

/// Side 1 is about to be mated by the knight's move e31c21.
Position caged_race(const std::string& rest = "", const std::string& points = "-") {
  return at("classic", cage + ",a11=1K,e31=4N,g88=4K" + rest + " 4 9 14 - " + points + " - -");
}

TEST_CASE("a bare key means the latest laws, and an id its own") {
  for (const std::string key : {"classic", "training", "asgard", "rubik", "hodge"}) {
    CHECK(find_profile(key)->id == key + "/2");
    CHECK(find_profile(key + "/1")->id == key + "/1");
    CHECK(find_profile(key + "/3") == nullptr);
  }
}

TEST_CASE("a side scores its pieces in the core after its own turn") {
  const auto scored = [](const std::string& pieces, const char* action) {
    return points(after(at("classic", kings + pieces + " 1 9 14 - - - -"), action));
  };
  CHECK(scored("c31=1P,f66=4P", "c31c32") == Six{});
  CHECK(scored("c31=1P,f66=4P", "c31c33") == Six{1, 0, 0, 0, 0, 0});
  CHECK(scored("c33=1R,d33=1P", "c33c31") == Six{1, 0, 0, 0, 0, 0});
  CHECK(scored("d41=1R,d44=4N", "d41d44") == Six{3 + 1, 0, 0, 0, 0, 0});
}

TEST_CASE("three pieces in the core score at most, except in a game that began as a duel") {
  const auto scored = [](const std::string& rest) {
    return points(after(at("classic", kings + "c33=1P,d33=1P,e33=1P,f33=1P" + rest), "a11a12"))[0];
  };
  CHECK(scored(",h12=5K 1 9 145 - - - -") == 3);
  CHECK(scored(" 1 9 14 5 - - -") == 3);
  CHECK(scored(" 1 9 14 - - - -") == 4);
}

TEST_CASE("in hodge a move into the core scores once for the three armies") {
  CHECK(points(after(start("hodge", "12"), "c41c43")) == Six{1, 0, 0, 0, 0, 0});
}

TEST_CASE("a mated side stays, and can only put its king on a safe, empty cell of its face") {
  const auto mated = after(caged_race(",d61=1P,e66=1R"), "e31c21");
  REQUIRE(mated.must_retreat());
  CHECK(mated.standing().in_play.text() == "14");
  CHECK(from(mated, "a11") == joined(legal(mated)));
  CHECK(from(mated, "a11g61") == "a11g61");
  for (const auto* action : {"a11d61", "a11e21", "a11e31", "a11g62", "d61d62", "pass"}) {
    CHECK(read_action(mated, action).error().message.contains("must retreat"));
  }
}

TEST_CASE("a mate scores when the king retreats, and the mated side still scores the core") {
  auto position = after(caged_race(",e66=1R"), "e31c21");
  CHECK(points(position) == Six{});
  position = after(position, "a11g61");
  CHECK(points(position) == Six{1, 0, 0, 10, 0, 0});
  CHECK_FALSE(position.must_retreat());
  position.undo();
  CHECK(position.must_retreat());
}

TEST_CASE("a mated king with no safe cell at home passes, and the mate scores") {
  const auto mated =
      after(caged_race(",a31=4R,a41=4R,a51=4R,a61=4R,a71=4R,a81=4R,h11=4R"), "e31c21");
  CHECK(joined(legal(mated)) == "pass");
  CHECK(points(after(mated, "pass"))[3] == 10);
}

TEST_CASE("the goal ends the game only with the round, so a later side can overtake") {
  const auto position = teamed("14", kings + "c33=1P,b21=1Q,b28=4R 1 9 14 - 49,0,0,45,0,0 - -", 50);
  const auto reached = after(position, "a11a12");
  CHECK_FALSE(reached.over());
  CHECK(reached.standing().last_round(reached.lineup()));
  CHECK_FALSE(position.standing().last_round(position.lineup()));

  const auto held = after(reached, "h78h77");
  CHECK(held.standing().ending == Ending::goal);
  CHECK(places(held) == Six{1, 0, 0, 2, 0, 0});
  CHECK(places(after(reached, "b28b21")) == Six{2, 0, 0, 1, 0, 0});
}

TEST_CASE("a side that is at the goal and resigns does not end the game") {
  auto position = teamed("135", "a11=1K,h78=3K,h12=5K 3 9 135 - 60,0,0,0,0,0 - -", 50);
  position.eliminate(1);
  CHECK_FALSE(after(position, "h78h77 h12h13").over());
}

TEST_CASE(
    "in asgard a landing on a rival scores as its capture does, and one on a friend nothing") {
  const auto position = at("asgard", "d41=1R,d43=2Q,d11=3K,c44=1N,c41=1R 1 9 123456 - - - -");
  const int prize = position.profile().points[queen];
  REQUIRE(prize > 0);
  CHECK(points(after(position, "d41d43"))[0] == prize);
  CHECK(points(after(position, "d41d11"))[0] == prize);
  CHECK(points(after(position, "c41c44"))[0] == 0);
}

TEST_CASE("a layer turn costs points, which the side must have") {
  Profile profile = *find_profile("rubik");
  profile.layer_turn_cost = 7;
  const auto with = [&](const std::string& points) {
    return accepted(read_position(std::make_shared<Profile>(profile),
                                  "- 1 9 123456 - " + points + ",0,0,0,0,0 - 111111"));
  };
  CHECK(points(after(with("7"), "Z3+"))[0] == 0);
  CHECK(read_action(with("6"), "Z3+").error().message.contains("costs 7 points"));
}

}  // namespace
}  // namespace sixfold::cube::test
