// What the cube engine chooses.
#include <set>

#include <doctest/doctest.h>

#include "engine-core/cube/engine/search.hpp"
#include "engine-core/cube/hand/values.hpp"
#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

const EngineOptions by_hand{.evaluation = Evaluation::hand};

std::string best(const Position& position, const SearchLimits& limits,
                 const EngineOptions& options = {}) {
  return search(position, limits, options).lines.at(0).actions.at(0);
}

/// Whether one action of `side`, with the others passing, leaves side 1 mated.
bool can_mate_side_one(Position position, Side side) {
  position.skip_to(side);
  return std::ranges::any_of(position.actions(), [&](Action action) {
    Position next = position;
    next.play(action);
    if (!next.over()) next.skip_to(1);
    return !next.standing().in_play.contains(1);
  });
}

/// Side 1's first twelve targets, all anchored.
const std::string twelve_anchors =
    "c33=1P,d33=1Q,e33=1K,f33=1P,c43=1P,d43=1N,e43=1N,f43=1P,c53=1P,d53=1R,e53=1R,f53=1P";

TEST_CASE("the cube search takes a free queen at every depth") {
  for (const int depth : {1, 2, 3}) {
    const SearchLimits limits{.depth = depth};
    CHECK(best(at("classic/1", "a11=1K,d41=1R,d47=4Q,h78=4K 1 9 14 - - - -"), limits) == "d41d47");
    CHECK(best(at("classic/1", "a11=1K,d41=1R,d47=3Q,h78=3K,h12=5K 1 9 135 - - - -"), limits) ==
          "d41d47");
    CHECK(best(at("training/1", "d41=1R,d47=4Q 1 1 1 - - - -"), limits) == "d41d47");
  }
}

TEST_CASE("the cube search does not give its queen for a pawn that a third side guards") {
  const auto position =
      at("classic/1", "a11=1K,d41=1Q,d45=3P,h45=5R,h78=3K,h12=5K 1 9 135 - - - -");
  for (const int depth : {1, 2, 3}) CHECK(best(position, {.depth = depth}) != "d41d45");
}

TEST_CASE("the cube search saves an attacked queen") {
  const auto position = at("classic/1", "a11=1K,d43=1Q,e45=4N,h61=1P,h78=4K 1 9 14 - - - -");
  for (const int depth : {1, 2, 3}) {
    const auto next = after(position, best(position, {.depth = depth}));
    const Board& board = next.board();
    board.all(queen).for_each(
        [&](Cell cell) { CHECK((board.attackers(cell) & board.rivals(1)).empty()); });
  }
}

TEST_CASE("the cube search mates in one") {
  const auto position =
      at("classic/1", "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,e31=4N,g88=4K 4 9 14 - - - -");
  const auto line = search(position, {.depth = 3}).lines.at(0);
  CHECK(after(position, line.actions.at(0)).standing().ending == Ending::last_standing);
  CHECK(line.score > win_value / 2);
}

TEST_CASE("the cube search stops at a proven win") {
  const auto result = search(at("classic/1", "a11=1K,b25=4Q,c33=4K 4 5 14 - - - -"), {.depth = 5});
  CHECK(result.lines.at(0).score > win_value / 2);
  CHECK(result.depth < 5);
}

TEST_CASE("the cube search anchors pieces") {
  for (const auto* rules : {"asgard/1", "rubik/1"}) {
    Position position = start(rules, "123456", 24);
    for (int turn = 0; turn < 5; ++turn) {
      position = after(position, best(position, {.depth = 2}));
      position.skip_to(1);
    }
    CHECK(position.anchors(1) >= 3);
  }
}

TEST_CASE("the cube search mates one of several rivals, with a third side's piece as the guard") {
  const auto position = at("classic/1", "a11=1K,g27=1Q,h78=3K,g71=5R,a88=5K 1 9 135 - - - -");
  for (const int depth : {1, 3}) {
    CHECK(after(position, best(position, {.depth = depth})).standing().fall[3] == 1);
  }
}

TEST_CASE("the cube search leaves a free rook to escape a mate by the last of its rivals") {
  const std::string pieces = "a11=1K,b72=4Q,b28=4R,h88=4K,e43=1N,g53=4R";
  for (const auto& position : {at("classic/1", pieces + " 1 9 14 - - - -"),
                               at("classic/1", pieces + ",h18=2K,a88=3K 1 9 1234 - - - -")}) {
    REQUIRE(best(position, {}, {.method = Method::greedy}) == "e43g53");
    REQUIRE(can_mate_side_one(after(position, "e43g53"), 4));
    for (const Method method : {Method::best_reply, Method::max_n}) {
      CAPTURE(method);
      CHECK_FALSE(can_mate_side_one(after(position, best(position, {.depth = 5}, {method})), 4));
    }
  }
}

TEST_CASE("the cube search stops a rival's assembly, even when that would leave it second") {
  const auto position = at("asgard/1", twelve_anchors + ",d38=6R 6 5 123456 - 0,0,0,0,0,50 - -");
  for (const int depth : {1, 3}) CHECK(best(position, {.depth = depth}) == "d38d33");
}

TEST_CASE("the cube search stops an assembly five turns ahead, when nobody else can") {
  const auto position = at("asgard/1", twelve_anchors + ",d38=2R,h44=2R 2 5 123456 - - - -");
  CHECK(after(position, best(position, {.depth = 3}, by_hand)).anchors(1) < 12);
}

TEST_CASE("the hand-written search leaves an assembly to a later side, which must stop it") {
  const std::string pieces =
      "c33=1P,d33=1Q,e33=1K,f33=1P,c43=1P,d43=1N,e43=1N,f43=1P,d38=2R,h44=2R,f44=3N,e73=6R";
  const auto position = at("asgard", pieces + " 2 5 123456 - - - -");
  const int needed = position.profile().anchors_to_win;
  REQUIRE(position.anchors(1) == needed);
  CHECK(best(position, {.level = 4}, by_hand) == "d38d33");
  CHECK(best(position, {.depth = 1}, by_hand) == "d38d33");
  CHECK(best(position, {.level = 5}, by_hand) == "h44f44");
  Position last = after(position, "h44f44");
  last.skip_to(6);
  CHECK(after(last, best(last, {.level = 5}, by_hand)).anchors(1) < needed);
  CHECK(after(last, best(last, {.level = 5})).anchors(1) < needed);
}

TEST_CASE("the cube search turns a layer to stop an assembly, and to make anchors") {
  const auto threatened = at("rubik/1", twelve_anchors + " 4 5 123456 - - - 000100");
  CHECK(after(threatened, best(threatened, {.depth = 3}, by_hand)).anchors(1) < 12);
  const auto askew = after(at("rubik/1", twelve_anchors + " 6 5 123456 - - - 100001"), "Z3+");
  CHECK(best(askew, {.depth = 3}, by_hand) == "Z3-");
  CHECK(after(threatened, best(threatened, {.nodes = 2000})).anchors(1) < 12);
}

TEST_CASE("the cube search restores a piece that can then anchor") {
  const auto position = at("asgard/1", "d43=1N 1 5 123456 - - 1R -", 24);
  CHECK(best(position, {.depth = 3}).starts_with("R@"));
}

TEST_CASE("alone on the board, the cube search goes and takes every piece") {
  Position position = at("training/1", "a11=1R,c45=4P,g27=3N,h88=2B 1 1 1 - - - -");
  for (int turn = 0; turn < 12; ++turn) position = after(position, best(position, {.depth = 5}));
  CHECK(position.standing().points[1] == 11);
}

TEST_CASE("the lowest cube level takes a queen close by, and often misses one across the cube") {
  const auto near = at("classic/1", "h11=1K,d41=1R,d43=4Q,h78=4K 1 9 14 - - - -");
  const auto far = at("classic/1", "h11=1K,a11=1B,g77=4Q,a88=4K 1 9 14 - - - -");
  int missed = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(best(near, {.level = 1, .seed = seed}) == "d41d43");
    CHECK(best(far, {.level = 5, .seed = seed}) == "a11g77");
    missed += best(far, {.level = 1, .seed = seed}) != "a11g77" ? 1 : 0;
  }
  CHECK(missed > 10);
}

TEST_CASE("low cube levels overlook a guard: the first any guard, the second a distant one") {
  const auto near = at("classic/1", "a11=1K,d41=1Q,d43=4R,d44=4R,h78=4K 1 9 14 - - - -");
  const auto far = at("classic/1", "a11=1K,d41=1Q,d43=4R,d48=4R,h78=4K 1 9 14 - - - -");
  CHECK(best(near, {.level = 1}) == "d41d43");
  CHECK(best(near, {.level = 2}) != "d41d43");
  CHECK(best(far, {.level = 2}) == "d41d43");
  CHECK(best(far, {.level = 4}) != "d41d43");
}

TEST_CASE("over some games a searching level finishes ahead of greedy play, in every contest") {
  for (const auto& profile : built_in_profiles()) {
    if (profile->mechanisms.solitaire) continue;
    const SideSet sides = profile->lineups.front().sides;
    int lead = 0;
    Side expert = 1;
    for (std::uint64_t seed = 0; seed < 6; ++seed, expert = sides.next_after(expert)) {
      Position position = start(profile->id, sides.text(), 20);
      while (!position.over()) {
        EngineOptions options;
        if (position.turn() != expert) options = {Method::greedy, Evaluation::hand};
        const std::string action = best(position, {.level = 6, .seed = seed}, options);
        position.play(accepted(read_action(position, action)));
      }
      const PerSide<int> places = position.places();
      for (const Side side : all_sides)
        lead += sides.contains(side) ? places[side] - places[expert] : 0;
    }
    CAPTURE(profile->id);
    CHECK(lead > 0);
  }
}

TEST_CASE("the cube search goes to the core, and takes the points that win the last round") {
  const auto opening = start("classic", "14");
  CHECK(after(opening, best(opening, {.depth = 2})).income(1) == 1);
  // The pawn costs its queen, which no longer matters.
  const auto last =
      teamed("14", "a11=1K,d41=1P,d31=1R,h78=4K,d47=4Q,d44=4P 4 9 14 - 50,0,0,49,0,0 - -", 50);
  CHECK(places(after(last, best(last, {.depth = 1}))) == Six{2, 0, 0, 1, 0, 0});
}

TEST_CASE("the network's search takes a free queen, saves its own, and mates") {
  const SearchLimits limits{.nodes = 300};
  CHECK(best(teamed("14", "a11=1K,d41=1R,d47=4Q,h78=4K 1 9 14 - - - -", 60), limits) == "d41d47");

  const auto attacked =
      teamed("14", "a11=1K,d43=1Q,e45=4N,f55=4P,h61=1P,h78=4K 1 9 14 - - - -", 60);
  const Position saved = after(attacked, best(attacked, limits));
  saved.board().all(queen).for_each(
      [&](Cell cell) { CHECK((saved.board().attackers(cell) & saved.board().rivals(1)).empty()); });

  const auto caged = at(
      "classic", "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,e31=4N,g88=4K 4 9 14 - 8,0,0,0,0,0 - -", 10);
  CHECK(after(caged, best(caged, {.nodes = 3000})).must_retreat());
}

TEST_CASE("the cube search does not fear an ally") {
  const std::string text =
      "a11=1K,h12=2K,h78=3K,a88=4K,c18=5K,f81=6K,d21=1Q,d25=2B,h25=4R 1 9 123456 - - - -";
  CHECK(best(teamed("123456", text), {.depth = 1}, by_hand) != "d21d25");
  CHECK(best(teamed("14v25v36", text), {.depth = 1}, by_hand) == "d21d25");
  CHECK(best(teamed("14v25v36", text, 160), {.depth = 4}) == "d21d25");
}

TEST_CASE("each baseline keeps to its strategy") {
  const auto position = at("classic", "a11=1K,d41=1Q,d43=4P,d48=4R,h78=4K 1 9 14 - - - -");
  const auto choice = [&](Method method) {
    return accepted(read_action(position, best(position, {.level = 5}, {method})));
  };
  CHECK(action_text(choice(Method::grab)) == "d41d43");
  CHECK(level_of(choice(Method::stay_home).to()) == 0);
  CHECK(level_of(choice(Method::snipe).to()) == 0);
  CHECK(in_core(choice(Method::sit).to()));
  const auto free = at("classic", "a11=1K,d41=1Q,d47=4Q,h18=4K 1 9 14 - - - -");
  CHECK(best(free, {.level = 5}, {Method::snipe}) == "d41d47");
  const auto rich = at("rubik", "c33=1P,d31=1Q 1 5 123456 - 20,0,0,0,0,0 - 100000");
  CHECK(after(rich, best(rich, {.level = 5}, {Method::spin})).standing().layer_turns[1] == 0);
}

}  // namespace
}  // namespace sixfold::cube::test
