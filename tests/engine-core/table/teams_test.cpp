#include <boost/json/value.hpp>
#include <doctest/doctest.h>

#include "engine-core/table/command_json.hpp"
#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold;
using namespace sixfold::fixtures;

namespace {

Account player(Side side) { return {"id-" + std::to_string(side), "Player", false}; }

/// A person in every seat.
command::Create team_table(const std::string& sides) {
  auto create = new_table("classic");
  create.setup.sides = sides;
  create.seats.clear();
  for (const Side side : game::sides_of(sides)) create.seats.push_back({side, player(side)});
  return create;
}

void play_round(Scene& scene) {
  for (const Seat& seat : scene.table.seats()) {
    const std::string action = scene.table.game().legal_actions().front().action;
    REQUIRE(scene.act(player(seat.side), action) == "ok");
  }
}

}  // namespace

TEST_CASE("a team plays on without a member who resigns, and is out with its last") {
  Scene scene(team_table("135v246"));
  for (const Side side : {2, 1, 3}) scene.must(player(side), command::Resign{});
  CHECK(scene.table.status() == Status::playing);
  scene.must(player(5), command::Resign{});
  CHECK(scene.outcome().places == std::vector{2, 1, 2, 1, 2, 1});
}

TEST_CASE("an offer needs allies to agree as well as rivals") {
  Scene scene(team_table("14v25v36"));
  play_round(scene);
  for (const Offer offer : {Offer::take_back, Offer::stop}) {
    for (const Side side : {1, 2, 3, 5, 6}) REQUIRE(scene.offer(player(side), offer) == "ok");
    CHECK(scene.table.agreed(offer).size() == 5);
    REQUIRE(scene.offer(player(4), offer) == "ok");
    CHECK(scene.table.agreed(offer).empty());
  }
  CHECK(scene.outcome().places == std::vector(6, 1));
}

TEST_CASE("an absent ally abandons a rated game alone, and has a stand-in in any other") {
  for (const bool rated : {true, false}) {
    auto create = team_table("14v25v36");
    create.rated = rated;
    Scene scene(create);
    play_round(scene);
    scene.must(player(4), command::SetPresence{false});
    scene.wait(20'000);
    CHECK(scene.table.status() == Status::playing);
    CHECK(scene.table.game().in_play(1));
    CHECK(scene.table.game().in_play(4) == !rated);
    CHECK(scene.table.seat(4)->ai_level().has_value() == !rated);
    CHECK(scene.send(player(2), command::ClaimAbsence{}) == "not-allowed");
  }
}

TEST_CASE("in every line-up a rematch keeps allies as allies, and rivals as rivals") {
  const game::Rules rules = game::find_rules("classic").value();
  for (const game::Lineup& lineup : rules.lineups) {
    CAPTURE(lineup.sides);
    Scene scene(team_table(lineup.sides));
    scene.must(player(1), command::Abort{});
    const auto rematch = rematch_of(scene.table, player(1)).value();
    CHECK(rematch.setup.sides == lineup.sides);
    const Side own = rematch.seats.at(0).side;
    CHECK(own != 1);
    for (const auto& [side, account] : rematch.invitations) {
      CHECK(game::allied(lineup.sides, own, side) ==
            scene.table.allied(1, scene.table.seat_of(account)->side));
    }
  }
}

TEST_CASE("teams and the goal reach other nodes") {
  auto create = team_table("135v246");
  create.setup.goal = 33;
  const Scene scene(from_json<command::Create>(to_json(create)));
  CHECK(scene.table.game().setup().goal == 33);
  CHECK(scene.table.team_of(4) == 2);
  CHECK_FALSE(cube_game().table.team_of(4));
}
