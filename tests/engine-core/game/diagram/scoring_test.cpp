#include "engine-core/game/diagram/scoring.hpp"

#include <format>

#include <doctest/doctest.h>

#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::diagram {
namespace {

using cube::test::after;
using cube::test::at;

std::string listed(const cube::Position& position, game::Side side) {
  std::string text;
  for (const ScoringMove& move : scoring_moves(position, side)) {
    text += std::format("{}+{}{} ", move.view.action, move.gain(), move.safe ? "" : "!");
  }
  return text;
}

TEST_CASE("scoring moves come best first, with their gain and safety, for a waiting side too") {
  const auto position =
      at("classic", "a11=1K,d41=1R,d43=4N,d21=4B,d48=4R,g71=1P,h78=4K 4 9 14 - - - -");
  CHECK(listed(position, 1) == "d41d21+7 d41d43+4! ");
  CHECK(listed(position, 2).empty());
}

TEST_CASE("a move to the core is not listed once three pieces score there") {
  const std::string rest = "a11=1K,h78=4K,h12=5K,c31=1P,d44=1P,e44=1P";
  CHECK(listed(at("classic", rest + " 1 9 145 - - - -"), 1) == "c31c33+1 ");
  CHECK(listed(at("classic", rest + ",f44=1P 1 9 145 - - - -"), 1).empty());
}

TEST_CASE("a mate is listed with its points, though another side moves before the mated one") {
  const auto position = at("classic", "a18=1K,g72=1Q,g17=1R,h88=5K,a44=3K 1 9 135 - - - -");
  const ScoringMove best = scoring_moves(position, 1).at(0);
  CHECK(best.view.action == "g72g77");
  CHECK(best.gain() == 10);
  CHECK(best.mates == std::vector{5});
}

TEST_CASE("a step is marked with its points, its checks, and the mate that it retreats from") {
  const auto start =
      at("classic", cube::test::cage + ",a11=1K,e31=4N,c21=1P,g88=4K 4 9 14 - - - -");
  const auto checked = after(start, "e31c21");
  CHECK(StepMarker(start).marks(checked).points == 1);
  CHECK(StepMarker(start).marks(checked).checks == std::vector{1});
  const StepMarks retreat = StepMarker(checked).marks(after(checked, "a11g61"));
  CHECK(retreat.mated_by == 4);
  CHECK(retreat.mate_points == 10);
  CHECK(retreat.points == 0);
}

}  // namespace
}  // namespace sixfold::diagram
