#include <doctest/doctest.h>

#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

constexpr std::string_view pairs = "14v25v36";
const std::string six_kings = "a11=1K,h12=2K,h78=3K,a88=4K,c18=5K,f81=6K";

TEST_CASE("a line-up reads in any order, and is written in one") {
  CHECK(Lineup::parse("63v52v41").value().text() == pairs);
  CHECK(Lineup::parse("531").value().text() == "135");
  for (const auto* text : {"14v", "v14", "14vv25", "14v45", "17v25", "14 v 25"}) {
    CHECK_FALSE(Lineup::parse(text).has_value());
  }
}

TEST_CASE("allies block each other, and neither capture nor check") {
  const auto position =
      teamed(pairs, six_kings + ",d41=1R,d43=4Q,d31=2P,a15=4R 1 9 123456 - - - -");
  CHECK_FALSE(position.must_answer_check());
  CHECK(from(position, "d41d4") == "d41d42");
  CHECK(from(position, "d41d31") == "d41d31");
  CHECK(teamed("135v246", position.text()).must_answer_check());
}

TEST_CASE("allies reach the goal by their sum, and share their place") {
  const auto position = teamed(pairs, six_kings + " 6 9 123456 - 30,45,1,20,0,2 - -", 50);
  const auto ended = after(position, "f81f82");
  CHECK(ended.standing().ending == Ending::goal);
  CHECK(places(ended) == Six{1, 2, 3, 1, 2, 3});
}

TEST_CASE("a team plays on with the points of a side that has left, until it is the last") {
  auto position = teamed(pairs, six_kings + " 1 9 123456 - 0,5,9,20,5,0 - -");
  for (const Side side : {4, 3, 6, 2}) position.eliminate(side);
  CHECK_FALSE(position.over());
  CHECK(position.score(1) == 20);
  CHECK(places(position) == Six{1, 2, 3, 1, 2, 3});
  position.eliminate(1);
  CHECK(position.standing().ending == Ending::last_standing);
  CHECK(places(position) == Six{2, 1, 3, 2, 1, 3});
}

}  // namespace
}  // namespace sixfold::cube::test
