#include "server/hosting/summary.hpp"

#include <doctest/doctest.h>

#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold::server;

TEST_CASE("a stored summary keeps the teams and the goal") {
  auto create = fixtures::new_table("classic");
  create.setup.sides = "135v246";
  create.setup.goal = 33;
  const fixtures::Scene scene(create);

  const TableSummary summary = parse_summary({"table", 1, summary_of(scene.table).text});
  CHECK(summary.sides == "135v246");
  CHECK(summary.goal == 33);
}
