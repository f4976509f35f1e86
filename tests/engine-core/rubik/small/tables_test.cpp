#include <map>
#include <string>

#include <doctest/doctest.h>

#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/small/small_solver.hpp"

namespace sixfold::rubik {
namespace {

struct Shelf {
  TableStore store() {
    return {[this](std::string_view name) -> std::optional<std::vector<std::byte>> {
              const auto found = tables.find(std::string(name));
              if (found == tables.end()) return std::nullopt;
              return found->second;
            },
            [this](std::string_view name, std::span<const std::byte> bytes) {
              tables[std::string(name)].assign(bytes.begin(), bytes.end());
              ++saves;
            }};
  }

  std::map<std::string, std::vector<std::byte>> tables;
  int saves = 0;
};

TEST_CASE("a damaged table is built and saved again") {
  Shelf shelf;
  REQUIRE(SmallSolver(shelf.store()).prepare(2));
  std::vector<std::byte>& table = shelf.tables.at("2x2");
  const std::vector<std::byte> sound = table;

  SUBCASE("a changed bit") { table[table.size() / 2] ^= std::byte{4}; }
  SUBCASE("a changed checksum") { table.back() ^= std::byte{1}; }
  SUBCASE("cut short") { table.pop_back(); }
  SUBCASE("too long") { table.emplace_back(); }
  SUBCASE("empty") { table.clear(); }
  SUBCASE("all zeros") { table.assign(table.size(), std::byte{0}); }

  const Cube cube = random_cube(2, 1);
  CHECK(solves(cube, all_moves(SmallSolver(shelf.store()).solve(cube).value())));
  CHECK(shelf.saves == 2);
  CHECK((table == sound));
}

TEST_CASE("a cancelled table is not saved, and cancels the solve") {
  Shelf shelf;
  const auto halfway = [](const Progress& progress) { return progress.done < 0.5; };
  CHECK(!SmallSolver(shelf.store()).solve(random_cube(2, 1), halfway));
  CHECK(shelf.saves == 0);
}

TEST_CASE("preparing goes on after the last finished table, and another solver loads them all") {
  Shelf shelf;
  SmallSolver builder(shelf.store());
  CHECK(!builder.prepare(4, [&](const Progress&) { return shelf.saves < 2; }));
  CHECK(shelf.saves == 2);

  double done = 0;
  bool steady = true;
  CHECK(builder.prepare(4, [&](const Progress& progress) {
    steady = steady && progress.done >= done && progress.done <= 1;
    done = progress.done;
    return true;
  }));
  CHECK(steady);
  CHECK(done > 0.9);
  CHECK(shelf.saves == 7);

  std::size_t bytes = 0;
  for (const auto& [name, table] : shelf.tables) bytes += table.size();
  CHECK(bytes < 80'000'000);

  const Cube cube = random_cube(4, 2);
  CHECK(SmallSolver(shelf.store()).solve(cube) == builder.solve(cube));
  CHECK(shelf.saves == 7);
}

}  // namespace
}  // namespace sixfold::rubik
