#include "engine-core/puzzle/finder.hpp"

#include "tests/engine-core/game/games.hpp"
#include "tests/engine-core/puzzle/puzzles.hpp"

namespace sixfold::puzzle::test {
namespace {

/// The moves of the puzzle that `move` sets, or nothing.
std::vector<std::string> proposed(const std::string& position, std::string_view move,
                                  std::string_view rules = "chess") {
  const auto game = game::test::played({game::test::rules(rules), position}, move);
  return propose(*game, own_searcher(Effort::screen)).value().value_or(Puzzle()).moves;
}

TEST_CASE("a mate is a puzzle, though there are two") {
  const auto moves = proposed(back_rank, "b7b6");
  REQUIRE(moves.size() == 2);
  CHECK((moves[1] == "a1a8" || moves[1] == "e1e8"));
}

TEST_CASE("a line goes on until the material is won") {
  const auto moves = proposed(knight_fork, "h7h6");
  REQUIRE(moves.size() == 4);
  CHECK(moves[1] == "d5c7");
  CHECK(moves[3] == "c7a8");
}

TEST_CASE("a loose piece in the cube is a puzzle of one move") {
  CHECK(spaced(proposed(loose_rook, "e34e54", "classic")) == "e34e54 d45c44");
}

TEST_CASE("a quiet position, a mere recapture and a choice of two wins are no puzzles") {
  CHECK(proposed("", "e4").empty());
  CHECK(proposed("", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6").empty());
  CHECK(proposed(drawn(R"(
    ...q..k.
    .....pp.
    .......p
    ........
    ........
    ..N.N...
    .....PPP
    ......K.)"),
                 "d8d5")
            .empty());
}

TEST_CASE("the deeper search confirms only the clearly best move") {
  const Searcher deep = own_searcher(Effort::confirm);
  CHECK(confirm(puzzle_of(knight_fork, "h7h6 d5c7 e8d7 c7a8"), deep).value());
  CHECK(!confirm(puzzle_of(knight_fork, "h7h6 d5b6"), deep).value());
  CHECK(confirm(puzzle_of(loose_rook, "e34e54 d45c44", "classic"), deep).value());
}

}  // namespace
}  // namespace sixfold::puzzle::test
