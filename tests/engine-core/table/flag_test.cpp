#include "tests/engine-core/table/fixtures.hpp"

namespace sixfold {
namespace {

using namespace fixtures;
using game::EndReason;
using game::Outcome;

/// White is to move, and must take Black's last piece.
Scene before_forced_capture() {
  auto scene = chess_game(new_table("chess", "6q1/8/8/8/8/5k2/7K/8 w - - 0 60"));
  scene.play({"Kh1", "Qg1+"});
  return scene;
}

TEST_CASE("a flag is a draw when no legal moves let the opponent mate") {
  auto scene = before_forced_capture();
  scene.wait(61'000);
  CHECK(scene.outcome() == Outcome{EndReason::timeout, {1, 1}});
  CHECK(scene.table.game().steps().back().action == "timeout:1:draw");
}

TEST_CASE("a flag that a log holds as a loss stays one") {
  auto scene = before_forced_capture();
  scene.table.apply({.seq = scene.table.seq() + 1,
                     .at = scene.time,
                     .body = event::Stepped{1, "timeout:1", "timeout:1", 0}});
  CHECK(scene.table.game().outcome() == Outcome{EndReason::timeout, {2, 1}});
}

}  // namespace
}  // namespace sixfold
