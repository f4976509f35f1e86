#include "engine-core/rubik/big/big_solver.hpp"

#include <algorithm>
#include <map>

#include <doctest/doctest.h>

#include "engine-core/rubik/big/reduction.hpp"
#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/pieces.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"

using namespace sixfold::rubik;

namespace {

using Names = std::vector<std::string>;
using Stages = std::vector<Stage>;

/// In per cent. The narrowest searches are the quickest, and the most likely to meet a dead end.
constexpr int least_effort = 1;

SmallSolver& small_solver() {
  static SmallSolver solver;
  return solver;
}

Names names_of(std::span<const Stage> stages) {
  Names names;
  for (const Stage& stage : stages) names.push_back(stage.name);
  return names;
}

Stages checked(const Cube& cube, const std::optional<Stages>& stages) {
  REQUIRE(stages);
  CHECK(solves(cube, all_moves(*stages)));
  for (const Stage& stage : *stages) CHECK_FALSE(stage.moves.empty());
  return *stages;
}

Stages solution(const Cube& cube) { return checked(cube, solve_big(cube, small_solver())); }

/// Reduces with the least effort, and leaves the rest to the solver, which must find only a 3x3.
Stages hasty_solution(const Cube& cube) {
  Stages stages = big::reduce(cube, big::plan_for(cube.size(), least_effort)).value();
  Cube reduced = cube;
  reduced.apply(all_moves(stages));
  for (const Stage& stage : solve_big(reduced, small_solver()).value()) {
    CHECK(stage.name == "3x3");
    stages.push_back(stage);
  }
  return checked(cube, stages);
}

int length(const Cube& cube, const Stages& stages) {
  return turn_count(cube.size(), all_moves(stages));
}

void swap_wings(Cube& cube, int depth, int first, int second) {
  const int home = wing_at(cube, depth, first)->home;
  put_wing(cube, depth, first, wing_at(cube, depth, second)->home);
  put_wing(cube, depth, second, home);
}

}  // namespace

TEST_CASE("even the least effort solves a random cube of every size within 12 N^2 turns") {
  for (int size = 5; size <= max_size; ++size) {
    for (int seed = 0; seed < (size < 10 ? 12 : 1); ++seed) {
      CAPTURE(size);
      CAPTURE(seed);
      const Cube cube = random_cube(size, 100 * size + seed);
      CHECK(length(cube, hasty_solution(cube)) <= 12 * size * size);
    }
  }
}

TEST_CASE("full effort keeps solutions short") {
  const std::map<int, int> most_turns{{5, 115}, {6, 195}, {7, 260}, {11, 630}, {32, 4500}};
  for (const auto& entry : most_turns) {
    CAPTURE(entry.first);
    const Cube cube = random_cube(entry.first, 1);
    CHECK(length(cube, solution(cube)) <= entry.second);
  }
}

TEST_CASE("a cube may be held any way, and needs no stages if it is solved") {
  for (const int size : {5, 6}) {
    for (int way = 0; way < orbit_size; ++way) {
      CAPTURE(size);
      CAPTURE(way);
      CHECK(solution(recoloured(Cube(size), scheme_of(way))).empty());
      hasty_solution(recoloured(random_cube(size, way), scheme_of(way)));
    }
  }
}

TEST_CASE("a scramble that turns the middle slices is solved") {
  Cube cube(7);
  for (const Axis axis : big::axes) {
    cube.apply(scramble(7, std::to_underlying(axis), 20));
    cube.apply(layer_move(axis, 3, 1));
  }
  hasty_solution(cube);
}

TEST_CASE("odd wings at any set of depths get a parity stage that keeps the centres") {
  for (const int size : {8, 9}) {
    for (int depths = 1; depths < 8; ++depths) {
      CAPTURE(size);
      CAPTURE(depths);
      Cube cube(size);
      for (int depth = 1; depth <= 3; ++depth) {
        if ((depths >> (depth - 1) & 1) != 0) swap_wings(cube, depth, 0, 1);
      }
      const Names names = names_of(hasty_solution(cube));
      REQUIRE(names.size() >= 2);
      CHECK(names[0] == "parity");
      CHECK(names[1] == "edges");
    }
  }
}

TEST_CASE("an even cube is solved with just two corners or two whole edges exchanged") {
  for (const int size : {6, 10}) {
    CAPTURE(size);
    Cube corners(size);
    put_corner(corners, 0, {1, 0});
    put_corner(corners, 1, {0, 0});
    CHECK(solution(corners).at(0).name == "edges");

    Cube edges(size);
    for (int depth = 1; depth < size / 2; ++depth) {
      swap_wings(edges, depth, 0, 4);
      swap_wings(edges, depth, 1, 5);
    }
    CHECK(solution(edges).at(0).name == "edges");
  }
}

TEST_CASE("two exchanged centres of any orbit take one commutator") {
  constexpr int size = 7;
  for (const CentreOrbit orbit : centre_orbits(size)) {
    for (const int slot : {1, 8}) {
      Cube cube(size);
      const int first = orbit_sticker(size, 0, orbit.down, orbit.along);
      const int second = orbit_sticker(size, slot, orbit.down, orbit.along);
      cube.paint(first, slot_faces(slot)[0]);
      cube.paint(second, Face::u);
      const Stage centres = hasty_solution(cube).at(0);
      CHECK(centres.name == "centres");
      CHECK(centres.moves.size() <= 10);
    }
  }
}

TEST_CASE("the cube that a stage leaves gets just the stages that followed it") {
  Cube odd_wings(9);
  swap_wings(odd_wings, 2, 3, 17);
  for (Cube cube : {random_cube(6, 2), random_cube(7, 2), odd_wings}) {
    CAPTURE(cube.size());
    Stages stages = solution(cube);
    REQUIRE(stages.size() >= 3);
    while (!stages.empty()) {
      cube.apply(stages[0].moves);
      stages.erase(stages.begin());
      CHECK(solution(cube) == stages);
    }
  }
}

TEST_CASE("progress rises from 0 to at most 1, and watching changes nothing") {
  const Cube cube = random_cube(9, 3);
  const Stages unwatched = solution(cube);
  std::vector<double> shares;
  Names steps;
  const auto watched = solve_big(cube, small_solver(), [&](const Progress& progress) {
    shares.push_back(progress.done);
    if (steps.empty() || steps.back() != progress.step) steps.emplace_back(progress.step);
    return true;
  });
  CHECK(watched == unwatched);
  REQUIRE(shares.size() > 10);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.front() == 0);
  CHECK(shares.back() > 0.8);
  CHECK(shares.back() <= 1);
  steps.resize(2);
  CHECK(steps == Names{"centres", "edges"});
}

TEST_CASE("a watcher can cancel at any call, and is not called again") {
  const Cube cube = random_cube(12, 4);
  const big::Plan plan = big::plan_for(cube.size(), 10);
  int all_calls = 0;
  big::reduce(cube, plan, [&](const Progress&) { return ++all_calls > 0; });
  REQUIRE(all_calls > 4);
  for (int last = 1; last <= all_calls; ++last) {
    int calls = 0;
    CHECK_FALSE(big::reduce(cube, plan, [&](const Progress&) { return ++calls < last; }));
    CHECK(calls == last);
  }
}

TEST_CASE("a watcher can cancel while the tables of the 3x3 are built") {
  Cube cube(5);
  for (int turn = 0; turn < 20; ++turn) cube.apply(face_move(5, static_cast<Face>(turn % 5), 1));
  SmallSolver unprepared;
  CHECK_FALSE(
      solve_big(cube, unprepared, [](const Progress& progress) { return progress.step != "3x3"; }));
}
