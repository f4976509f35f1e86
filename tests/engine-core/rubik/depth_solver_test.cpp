#include "engine-core/rubik/big/depth_solver.hpp"

#include "engine-core/rubik/big/big_solver.hpp"
#include "engine-core/rubik/big/centres.hpp"
#include "engine-core/rubik/big/long_wraps.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "tests/engine-core/rubik/formulas.hpp"
#include "tests/engine-core/rubik/shared_tables.hpp"

namespace sixfold::rubik::test {
namespace {

/// In per cent.
constexpr int little_effort = 2;

struct Solvers {
  SmallSolver small{shared_tables()};
  FiveReducer five{shared_tables()};
};

Solvers& solvers() {
  static Solvers shared;
  return shared;
}

std::vector<Stage> by_depths(const Cube& cube) {
  const auto stages = solve_by_depths(cube, solvers().small, solvers().five, {}, little_effort);
  REQUIRE(stages);
  CHECK(solves(cube, all_moves(*stages)));
  return *stages;
}

int misplaced_centres(const Cube& cube) {
  int count = 0;
  for (const big::Family& family : big::centre_families(cube)) count += misplaced(family);
  return count;
}

TEST_CASE("even with little effort, solving by depths beats the first solution") {
  for (const int size : {5, 7, 8, 11, 14}) {
    CAPTURE(size);
    const Cube cube = recoloured(random_cube(size, size), scheme_of(size));
    CHECK(turn_count(size, all_moves(by_depths(cube))) <
          turn_count(size, all_moves(solve_big(cube, solvers().small).value())));
  }
}

TEST_CASE("solving by depths mends parity, and gives a reduced cube only a 3x3") {
  for (const int size : {5, 6}) {
    CAPTURE(size);
    const Cube odd = after(size, "x 2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2");
    CHECK(by_depths(odd).front().name == "reduction");
    const std::vector<Stage> stages = by_depths(after(size, "R U F' D2 L B"));
    REQUIRE(stages.size() == 1);
    CHECK(stages[0].name == "3x3");
  }
}

TEST_CASE("a beam too narrow for a phase is widened") {
  REQUIRE(solvers().five.prepare());
  const Cube cube = random_cube(5, 3);
  const std::vector<Moves> reductions =
      solvers().five.reduce(cube, Centres::all, 100, [](double) { return true; });
  REQUIRE_FALSE(reductions.empty());
  Cube reduced = cube;
  reduced.apply(reductions.back());
  const std::vector<Stage> rest = solve_big(reduced, solvers().small).value();
  REQUIRE(rest.size() == 1);
  CHECK(rest[0].name == "3x3");
}

TEST_CASE("stored tables of the 5x5 are not built again") {
  REQUIRE(solvers().five.prepare());
  FiveReducer second({shared_tables().load, [](auto, auto) { FAIL("a table was built"); }});
  CHECK_FALSE(second.prepare([](const Progress& progress) { return progress.done < 0.5; }));
  CHECK(second.prepare());
}

TEST_CASE("long wraps place five centres for two moves, and shift nothing else") {
  constexpr int size = 15;
  const Moves slices = moves_of(size, "(2R 3U' 4F2 U 5R' 6U M 7F Rw 3R2 2U 6F' 4R)8");
  big::Skeleton skeleton{slices, random_cube(size, 1), 0};
  const Cube before = skeleton.cube;
  const Watcher none;
  big::ProgressMeter meter(none);
  insert_long_wraps(skeleton, meter);

  const auto added = static_cast<int>(skeleton.moves.size() - slices.size());
  CHECK(added > 10);
  CHECK(2 * (misplaced_centres(before) - misplaced_centres(skeleton.cube)) >= 5 * added);
  for (int slot = 0; slot < orbit_size; ++slot) {
    for (int depth = 0; depth <= size / 2; ++depth) {
      for (const int down : {0, depth}) {
        const int sticker = orbit_sticker(size, slot, down, depth);
        CHECK(skeleton.cube[sticker] == before[sticker]);
      }
    }
  }
}

}  // namespace
}  // namespace sixfold::rubik::test
