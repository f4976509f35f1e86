#include "engine-core/rubik/solver/solver.hpp"

#include "engine-core/rubik/pieces.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "tests/engine-core/rubik/formulas.hpp"
#include "tests/engine-core/rubik/shared_tables.hpp"

namespace sixfold::rubik::test {
namespace {

/// One for all the tests, so that its tables are loaded once.
Solver& solver() {
  static Solver shared(shared_tables());
  return shared;
}

/// The length of the cube's solution, once it has been written, read and played.
int solved_in(Cube cube) {
  const Solved stages = solver().solve(cube);
  REQUIRE_MESSAGE(stages, (stages ? "" : stages.error().message));
  const Moves moves = moves_of(cube.size(), moves_text(cube.size(), all_moves(*stages)));
  cube.apply(moves);
  CHECK(cube.solved());
  return turn_count(cube.size(), moves);
}

// The tests of each solver have every size, and so has `sixfold bench rubik --size 2-32`.
TEST_CASE("a random state is solved within the bound for its size") {
  for (const int size : {2, 3, 4, 5, 6, 7, 8, 11, 16, 21, 32}) {
    CAPTURE(size);
    const int bound = size == 2 ? 11 : size == 3 ? 21 : size == 4 ? 60 : 12 * size * size;
    CHECK(solved_in(recoloured(random_cube(size, size), scheme_of(size % orbit_size))) <= bound);
  }
}

TEST_CASE("the parity cases of big cubes are solved") {
  for (const int size : {4, 5, 6, 7}) {
    CAPTURE(size);
    solved_in(after(size, "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2"));
    solved_in(after(size, "2R2 U2 2R2 Uw2 2R2 Uw2"));
  }
}

TEST_CASE("a solved cube has no stages and needs no tables, however it is held") {
  Solver fresh({.save = [](auto, auto) { FAIL("a table was built"); }});
  for (int size = min_size; size <= max_size; ++size) {
    CHECK(fresh.solve(after(size, "x y")).value().empty());
  }
}

TEST_CASE("a cube of any size that is a few turns from solved gets as few") {
  for (int size = min_size; size <= max_size; ++size) {
    for (int length = 1; length <= 5; ++length) {
      INFO("size ", size, ", length ", length);
      Cube cube = after(size, "z y2");
      cube.apply(scramble(size, 100 * size + length, length));
      CHECK(solved_in(cube) <= length);
    }
  }
  CHECK(solved_in(after(3, "M2 E2 S2")) == 3);
  CHECK(solved_in(after(5, "2R2 2L2 2U2 2D2 2F2 2B2")) == 6);
  CHECK(solved_in(after(5, "2R U 2R' U'")) == 4);
  CHECK(solved_in(after(32, "16R 9U' 5Fw2 3L")) == 4);
}

TEST_CASE("commutators and patterns are undone in as few turns on a big cube as on a small one") {
  for (const int size : {5, 7, 11, 31}) {
    CAPTURE(size);
    for (const char* formula :
         {"M E M' E'", "M2 E M2 E'", "M' U2 M U2", "M U M' U'", "2R U 2R' U'", "2R 2U 2R' 2U'"}) {
      CAPTURE(formula);
      CHECK(solved_in(after(size, formula)) <= 4);
    }
  }
  CHECK(solved_in(after(32, "2R 9U 2R' 9U'")) == 4);
  CHECK(solved_in(after(32, "(9Rw 9Uw2 9Fw' 9Dw 9Lw2 9Bw)7")) <= 21);
}

TEST_CASE("an unsolvable cube is refused with its faults") {
  Cube cube(5);
  put_corner(cube, 0, {0, 1});
  const Solved refused = solver().solve(cube);
  check_refused(refused, "the corner at top-right-front is twisted");
  CHECK(refused.error().kind == SolveError::Kind::unsolvable);
  CHECK(refused.error().faults.size() == 1);
}

TEST_CASE("a watcher cancels, and the solver goes on working") {
  const auto stop = [](const Progress&) { return false; };
  for (const Cube& cube : {after(6, "R 2U"), random_cube(6, 0)}) {
    const Solved stopped = solver().solve(cube, stop);
    REQUIRE_FALSE(stopped);
    CHECK(stopped.error().kind == SolveError::Kind::cancelled);
    solved_in(cube);
  }
}

TEST_CASE("a solution is resumed after any of its stages") {
  const Cube cube = random_cube(6, 1);
  const std::vector<Stage> whole = solver().solve(cube).value();
  REQUIRE(whole.size() >= 3);
  CHECK(solver().solve(cube).value() == whole);
  for (auto end = whole.begin(); end != whole.end();) {
    const std::vector<Stage> done(whole.begin(), ++end);
    const std::vector<Stage> resumed = solver().resume(cube, done).value();
    REQUIRE(resumed.size() == whole.size());
    CHECK(std::equal(done.begin(), done.end(), resumed.begin()));
  }
}

int turns_of(const Cube& cube, const Solved& stages) {
  REQUIRE_MESSAGE(stages, (stages ? "" : stages.error().message));
  return turn_count(cube.size(), all_moves(*stages));
}

TEST_CASE("the shorter solution of a 5x5 has at most 75 turns, and is heard of as it grows") {
  const Cube cube = recoloured(random_cube(5, 0), scheme_of(7));
  const Solved first = solver().solve(cube);
  REQUIRE(solver().prepare_shorter(5));
  std::vector<double> heard;
  const Solved shorter = solver().shorten(cube, first.value(), [&](const Progress& progress) {
    CHECK(progress.step == "shorter");
    heard.push_back(progress.done);
    return true;
  });
  CHECK(turns_of(cube, first) > 85);
  CHECK(turns_of(cube, shorter) <= 75);
  CHECK(heard.size() > 20);
  CHECK(std::ranges::is_sorted(heard));

  const std::vector<Stage> resumed = solver().resume(cube, {shorter->front()}).value();
  REQUIRE(resumed.size() == 2);
  CHECK(resumed[0].name == "reduction");
  CHECK(resumed[1].name == "3x3");
}

TEST_CASE("the search for a shorter solution is cancelled at any point") {
  const Cube cube = random_cube(6, 2);
  const std::vector<Stage> first = solver().solve(cube).value();
  for (const int calls : {0, 1, 30}) {
    CAPTURE(calls);
    int heard = 0;
    const Solved stopped =
        solver().shorten(cube, first, [&](const Progress&) { return heard++ != calls; });
    REQUIRE_FALSE(stopped);
    CHECK(stopped.error().kind == SolveError::Kind::cancelled);
    CHECK(heard == calls + 1);
  }
}

TEST_CASE("a solution that is no quick reduction of a big cube is kept, and needs no tables") {
  Solver fresh({.save = [](auto, auto) { FAIL("a table was built"); }});
  const Cube four = random_cube(4, 0);
  for (const Cube& cube : {after(9, ""), after(9, "3Rw 2U"), four}) {
    const std::vector<Stage> first = solver().solve(cube).value();
    CHECK(fresh.shorten(cube, first).value() == first);
  }
}

TEST_CASE("a known solution that is shorter is kept, and a false one is refused") {
  const Cube cube = after(5, "2R U 2F' R 2U2 F Lw D 2B");
  const std::vector<Stage> known{{"centres", moves_of(5, "2B' D' Lw' F' 2U2 R' 2F U' 2R'")}};
  CHECK(solver().shorten(cube, known).value() == known);
  CHECK(solver().shorten(cube, {{"3x3", moves_of(5, "R")}}).error().kind ==
        SolveError::Kind::unverified);
}

}  // namespace
}  // namespace sixfold::rubik::test
