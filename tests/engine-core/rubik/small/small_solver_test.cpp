#include "engine-core/rubik/small/small_solver.hpp"

#include <algorithm>
#include <map>
#include <string>

#include <doctest/doctest.h>

#include "engine-core/rubik/notation.hpp"
#include "engine-core/rubik/pieces.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"

namespace sixfold::rubik {
namespace {

/// Shared, so that the tables are built once.
SmallSolver& solver() {
  static SmallSolver shared;
  return shared;
}

/// The length of the cube's solution, which is replayed.
int turns_to_solve(const Cube& cube) {
  const auto stages = solver().solve(cube);
  REQUIRE(stages);
  for (const Stage& stage : *stages) CHECK(!stage.moves.empty());
  const Moves moves = all_moves(*stages);
  CHECK(solves(cube, moves));
  const int turns = turn_count(cube.size(), moves);
  CHECK(turn_count(cube.size(), simplified(cube.size(), moves)) == turns);
  return turns;
}

Cube after(Cube cube, std::string_view formula) {
  cube.apply(parse_moves(cube.size(), formula).value().moves);
  return cube;
}

Cube scrambled(int size, int seed, int length) {
  Cube cube(size);
  cube.apply(scramble(size, seed, length));
  return cube;
}

/// The distance of each 2x2 that is at most `radius` turns of U, R and F from `centre`.
std::map<std::string, int> ball(const Cube& centre, int radius) {
  const auto key = [](const Cube& cube) {
    return std::string(reinterpret_cast<const char*>(cube.stickers().data()), 24);
  };
  const Moves turns = parse_moves(2, "U U2 U' R R2 R' F F2 F'").value().moves;
  std::map<std::string, int> distances{{key(centre), 0}};
  std::vector<Cube> level{centre};
  for (int distance = 1; distance <= radius; ++distance) {
    for (const Cube& cube : std::exchange(level, {})) {
      for (const Move turn : turns) {
        Cube next = cube;
        next.apply(turn);
        if (distances.emplace(key(next), distance).second) level.push_back(next);
      }
    }
  }
  return distances;
}

TEST_CASE("an unsolvable cube is refused before any search") {
  Cube cube(3);
  cube.paint(0, Face::d);
  CHECK_THROWS_AS(SmallSolver().solve(cube), std::invalid_argument);
}

TEST_CASE("a solved cube needs no stages, however it is held") {
  for (int size = 2; size <= 4; ++size) {
    CHECK(SmallSolver().solve(after(Cube(size), "x y")) == std::vector<Stage>{});
  }
}

TEST_CASE("a 2x2 gets as few turns as a search from both ends finds") {
  const auto near_solved = ball(Cube(2), 6);
  for (int seed = 0; seed < 8; ++seed) {
    const Cube cube = scrambled(2, seed, 30);
    int fewest = 99;
    for (const auto& [state, distance] : ball(cube, 5)) {
      const auto met = near_solved.find(state);
      if (met != near_solved.end()) fewest = std::min(fewest, distance + met->second);
    }
    CHECK(turns_to_solve(cube) == fewest);
  }
}

TEST_CASE("random 2x2 cubes take at most 11 turns, and 8.76 on average") {
  constexpr int cubes = 2000;
  int total = 0;
  for (int seed = 0; seed < cubes; ++seed) {
    const int turns = turns_to_solve(random_cube(2, seed));
    CHECK(turns <= 11);
    total += turns;
  }
  CHECK(std::abs(total - 876 * cubes / 100) < cubes / 15);
}

TEST_CASE("random 3x3 cubes take at most 20 turns, and under 19.4 on average") {
  constexpr int cubes = 200;
  int total = 0;
  for (int seed = 0; seed < cubes; ++seed) {
    const int turns = turns_to_solve(random_cube(3, seed));
    CHECK(turns <= 20);
    total += turns;
  }
  CHECK(10 * total < 194 * cubes);
}

TEST_CASE("the superflip and other symmetric 3x3 cubes take at most 21 turns") {
  Cube superflip(3);
  for (int slot = 0; slot < edge_count; ++slot) put_edge(superflip, slot, {slot, 1});
  CHECK(turns_to_solve(superflip) <= 21);
  CHECK(turns_to_solve(after(superflip, "M2 E2 S2")) <= 21);
  CHECK(turns_to_solve(after(superflip, "F2 B2 U D' R2 L2 U D'")) <= 21);
  Cube twisted(3);
  put_corner(twisted, 0, {0, 1});
  put_corner(twisted, 6, {6, 2});
  CHECK(turns_to_solve(twisted) <= 21);
  CHECK(turns_to_solve(after(Cube(3), "M2 E2 S2")) == 6);
}

TEST_CASE("a cube a few turns from solved takes no more turns than made it") {
  for (int length = 1; length <= 10; ++length) {
    CAPTURE(length);
    for (int seed = 0; seed < 20; ++seed)
      CHECK(turns_to_solve(scrambled(3, seed, length)) <= length);
    if (length > 6) continue;
    for (int seed = 0; seed < 3; ++seed)
      CHECK(turns_to_solve(scrambled(4, seed, length)) <= length);
  }
  CHECK(turns_to_solve(after(Cube(4), "Lw 2D' Bw2")) == 3);
}

TEST_CASE("a cube may be held in any of the 24 ways") {
  for (int way = 0; way < orbit_size; ++way) {
    CAPTURE(way);
    CHECK(turns_to_solve(recoloured(random_cube(2, way), scheme_of(way))) <= 11);
    CHECK(turns_to_solve(recoloured(random_cube(3, way), scheme_of(way))) <= 21);
    CHECK(turns_to_solve(recoloured(after(Cube(4), "Rw U 2F"), scheme_of(way))) == 3);
  }
}

TEST_CASE("random 4x4 cubes take at most 43 turns") {
  for (int seed = 0; seed < 6; ++seed) CHECK(turns_to_solve(random_cube(4, seed)) <= 43);
}

TEST_CASE("a 4x4 with either parity or both is solved") {
  for (int parities = 1; parities < 4; ++parities) {
    CAPTURE(parities);
    Cube cube(4);
    if (parities % 2 == 1) {
      put_wing(cube, 1, 0, 1);
      put_wing(cube, 1, 1, 0);
    }
    if (parities / 2 == 1) {
      put_corner(cube, 0, {1, 0});
      put_corner(cube, 1, {0, 0});
    }
    CHECK(turns_to_solve(cube) <= 43);
  }
}

TEST_CASE("the stages of a 4x4 end in a 3x3 of face turns, and never vary") {
  const Cube cube = random_cube(4, 100);
  const auto stages = solver().solve(cube).value();
  REQUIRE(stages.size() == 3);
  CHECK(stages[0].name == "centres");
  CHECK(stages[1].name == "edges");
  CHECK(stages[2].name == "3x3");
  for (const Move move : stages[2].moves) CHECK((move.last == 0 || move.first == 3));
  CHECK(solver().solve(cube) == stages);
}

TEST_CASE("a watcher can cancel each step of a search, and is not called again") {
  REQUIRE(solver().prepare(4));
  const auto cancel_at = [](int size, std::string_view step, double done) {
    int refusals = 0;
    const auto stages = solver().solve(random_cube(size, 1), [&](const Progress& progress) {
      CHECK((progress.done >= 0 && progress.done <= 1));
      if (refusals > 0 || (progress.step == step && progress.done >= done)) ++refusals;
      return refusals == 0;
    });
    CHECK(!stages);
    CHECK(refusals == 1);
  };
  cancel_at(3, "3x3", 0);
  for (const auto* step : {"centres", "parity", "edges", "3x3"}) cancel_at(4, step, 0);
  cancel_at(4, "3x3", 0.1);
}

}  // namespace
}  // namespace sixfold::rubik
