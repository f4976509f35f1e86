#include <doctest/doctest.h>

#include "server/seats/ai_seats.hpp"
#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold::server;
using namespace sixfold::fixtures;

namespace {

/// Ann has the last seat, so an AI is to move.
Scene against_ais(const std::string& rules, const std::string& sides, Millis bank = 600'000) {
  auto create = new_table(rules);
  create.setup.sides = sides;
  create.clock = TimeControl{bank, 0};
  create.seats.clear();
  for (const Side side : sixfold::game::sides_of(sides)) create.seats.emplace_back(side, Ai{});
  create.seats.back().occupant = ann();
  return Scene(create);
}

Pace pace_of(const Scene& scene) { return pace_at(scene.table, {}, scene.time); }

}  // namespace

TEST_CASE("the AI seats of a table share the time of a round while a person waits") {
  auto scene = against_ais("classic", "123456");
  CHECK(pace_of(scene).least == 500);
  CHECK(pace_of(scene).max_search_time == 500);
  CHECK(pace_of(against_ais("classic", "135")).least == 500);
  CHECK(pace_of(against_ais("classic", "135")).max_search_time == 1250);

  scene.must(ann(), command::Resign{});
  CHECK(pace_of(scene).least == 500);
  CHECK_FALSE(pace_of(scene).max_search_time);
}

TEST_CASE("an only opponent answers sooner, and may search for as long as the settings allow") {
  const Pace pace = pace_of(against_ais("chess", "12"));
  CHECK(pace.least == 400);
  CHECK_FALSE(pace.max_search_time);
}

TEST_CASE("a move is not held back for more than a little of its clock, or the longest search") {
  CHECK(pace_of(against_ais("classic", "123456", 3000)).least == 30);
  const auto scene = against_ais("classic", "123456");
  CHECK(pace_at(scene.table, {.max_search_time = 20}, scene.time).least == 20);
}
