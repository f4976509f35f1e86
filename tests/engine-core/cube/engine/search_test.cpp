#include "sixfold/cube/engine/search.hpp"

#include <set>

#include <doctest/doctest.h>

#include "../positions.hpp"
#include "sixfold/cube/engine/evaluation.hpp"

namespace sixfold::cube::test {
namespace {

std::string best(const Position& position, const SearchLimits& limits) {
  return search(position, limits).lines.at(0).actions.at(0);
}

Position start_of(const SharedProfile& profile) {
  return start(profile->id, profile->lineups.front().sides.text());
}

TEST_CASE("the cube search takes a free queen at every depth") {
  for (const int depth : {1, 2, 3}) {
    const SearchLimits limits{.depth = depth};
    CHECK(best(at("classic", "a11=1K,d41=1R,d47=4Q,h78=4K 1 9 14 - - - -"), limits) == "d41d47");
    CHECK(best(at("classic", "a11=1K,d41=1R,d47=3Q,h78=3K,h12=5K 1 9 135 - - - -"), limits) ==
          "d41d47");
    CHECK(best(at("training", "d41=1R,d47=4Q 1 1 1 - - - -"), limits) == "d41d47");
  }
}

TEST_CASE("the cube search does not give its queen for a pawn that a third side guards") {
  const auto position = at("classic", "a11=1K,d41=1Q,d45=3P,h45=5R,h78=3K,h12=5K 1 9 135 - - - -");
  for (const int depth : {1, 2, 3}) CHECK(best(position, {.depth = depth}) != "d41d45");
}

TEST_CASE("the cube search saves an attacked queen") {
  const auto position = at("classic", "a11=1K,d43=1Q,e45=4N,h61=1P,h78=4K 1 9 14 - - - -");
  for (const int depth : {1, 2, 3}) {
    const auto next = after(position, best(position, {.depth = depth}));
    const Board& board = next.board();
    board.all(queen).for_each(
        [&](Cell cell) { CHECK((board.attackers(cell) & board.rivals(1)).empty()); });
  }
}

TEST_CASE("the cube search mates in one") {
  const auto position =
      at("classic", "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,e31=4N,g88=4K 4 9 14 - - - -");
  const auto line = search(position, {.depth = 3}).lines.at(0);
  CHECK(after(position, line.actions.at(0)).standing().ending == Ending::last_standing);
  CHECK(line.score > win_value / 2);
}

TEST_CASE("the cube search stops at a proven win") {
  const auto result = search(at("classic", "a11=1K,b25=4Q,c33=4K 4 5 14 - - - -"), {.depth = 5});
  CHECK(result.lines.at(0).score > win_value / 2);
  CHECK(result.depth < 5);
}

TEST_CASE("the cube search anchors pieces") {
  for (const auto* rules : {"asgard", "rubik"}) {
    const auto position = start(rules, "123456", 24);
    CHECK(after(position, best(position, {.depth = 2})).anchors(1) == 1);
  }
}

TEST_CASE("the cube search stops a rival's assembly") {
  const auto position = at(
      "asgard",
      "c33=1P,d33=1Q,e33=1K,f33=1P,c43=1P,d43=1N,e43=1N,f43=1P,c53=1P,d53=1R,e53=1R,f53=1P,d38=6R "
      "6 5 123456 - - - -");
  CHECK(best(position, {.depth = 2}) == "d38d33");
}

TEST_CASE("the cube search reports the depth asked for and distinct, playable lines, best first") {
  for (const auto& profile : built_in_profiles()) {
    const Position position = start_of(profile);
    const auto result = search(position, {.depth = 2, .top = 4});
    CHECK(result.depth == 2);
    CHECK_FALSE(result.timed_out);
    CHECK(std::ranges::is_sorted(result.lines, std::greater(), &SearchLine::score));
    CHECK(result.lines.at(0).score == search(position, {.depth = 2}).lines.at(0).score);
    std::set<std::string> firsts;
    for (const SearchLine& line : result.lines) {
      firsts.insert(line.actions.at(0));
      CHECK_NOTHROW(after(position, joined(line.actions)));
    }
    CHECK(firsts.size() == 4);
  }
  CHECK(search(at("training", "a11=1K 1 1 1 - - - -"), {.depth = 1, .top = 99}).lines.size() == 7);
}

TEST_CASE("a cube search that is out of time or cancelled still has a legal answer") {
  const std::atomic<bool> cancelled = true;
  for (const auto& profile : built_in_profiles()) {
    const Position position = start_of(profile);
    for (const SearchLimits& limits : {SearchLimits{.time_ms = 0}, SearchLimits{.time_ms = 5},
                                       SearchLimits{.depth = 30, .cancel = &cancelled}}) {
      const auto result = search(position, limits);
      CHECK(result.timed_out);
      CHECK(result.depth >= 1);
      CHECK(read_action(position, result.lines.at(0).actions.at(0)).has_value());
    }
  }
}

TEST_CASE("a low cube level varies with its seed, and repeats with the same one") {
  const Position position = start("classic", "123456");
  std::set<std::string> choices;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const SearchLimits limits{.depth = 5, .level = 1, .seed = seed};
    CHECK(search(position, limits).depth == 1);
    CHECK(best(position, limits) == best(position, limits));
    choices.insert(best(position, limits));
  }
  CHECK(choices.size() > 2);
}

TEST_CASE("over some games the top cube level outscores the lowest, in every contested profile") {
  for (const auto& profile : built_in_profiles()) {
    if (profile->mechanisms.solitaire) continue;
    const SideSet sides = profile->lineups.front().sides;
    int lead = 0;
    Side expert = 1;
    for (std::uint64_t seed = 0; seed < 4; ++seed, expert = sides.next_after(expert)) {
      Position position = start(profile->id, sides.text(), 16);
      while (!position.over()) {
        const int level = position.turn() == expert ? max_level : min_level;
        position = after(position, best(position, {.depth = 2, .level = level, .seed = seed}));
      }
      const auto& points = position.standing().points;
      for (const Side side : all_sides)
        lead += sides.contains(side) ? points[expert] - points[side] : 0;
    }
    CAPTURE(profile->id);
    CHECK(lead > 0);
  }
}

}  // namespace
}  // namespace sixfold::cube::test
