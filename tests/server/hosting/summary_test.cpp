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

TEST_CASE("a summary from before teams and goals has each seat as a side, and no goal") {
  const TableSummary summary = parse_summary({"table", 1, R"({
    "id": "table", "rules": "chess/1", "host": {"id": "a", "name": "Ann", "guest": true},
    "status": "playing", "seats": [{"side": 1, "occupant": null}, {"side": 2, "occupant": null}],
    "rounds": 0, "clock": null, "listed": true, "rated": false, "created_at": 5})"});
  CHECK(summary.status == Status::playing);
  CHECK(summary.text.contains(R"("sides":"12","rounds":0,"goal":0)"));
}
