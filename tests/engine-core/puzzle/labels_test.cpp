#include "engine-core/puzzle/labels.hpp"

#include "tests/engine-core/game/games.hpp"
#include "tests/engine-core/puzzle/puzzles.hpp"

namespace sixfold::puzzle::test {
namespace {

Puzzle labelled(const std::string& position, std::string_view moves,
                const std::string& rules = "chess") {
  Puzzle puzzle = puzzle_of(position, moves, rules);
  label(puzzle);
  return puzzle;
}

TEST_CASE("a chess puzzle's themes say what its line does") {
  CHECK(spaced(labelled(back_rank, "b7b6 a1a8").themes) ==
        "backRankMate endgame mate mateIn1 oneMove");
  CHECK(spaced(labelled(knight_fork, "h7h6 d5c7 e8d7 c7a8").themes) ==
        "advantage endgame fork short");
  const std::string doubled = drawn(R"(
    r.....k.
    .p...ppp
    ........
    ........
    ........
    ........
    ....Q...
    ....R.K.)");
  CHECK(spaced(labelled(doubled, "b7b6 e2e8 a8e8 e1e8").themes) ==
        "backRankMate endgame mate mateIn2 sacrifice short");
}

TEST_CASE("a longer line and a quiet first move are rated harder") {
  CHECK(labelled(back_rank, "b7b6 a1a8").rating + 400 <
        labelled(back_rank, "b7b6 e1e7 b6b5 a1a8").rating);
}

TEST_CASE("a cube puzzle's themes name the line that has to be seen") {
  CHECK(spaced(labelled(loose_rook, "e34e54 d45c44", "classic").themes) ==
        "capture fewPieces flatDiagonal oneMove");
}

TEST_CASE("any kind of action under any built-in rules can be labelled") {
  for (const game::Rules& rules : game::built_in_rules()) {
    const auto game = game::test::played({rules});
    if (game->seats().size() < 2) continue;
    for (int count = 0; count < 150; ++count) {
      Puzzle puzzle{.rules = rules.id, .position = game->position()};
      game::test::play_on(*game, 2);
      if (game->outcome()) break;
      for (const game::Step& step : game->steps().last(2)) puzzle.moves.push_back(step.action);
      auto legal = checked(puzzle);
      if (!legal) continue;
      CAPTURE(spaced(puzzle.moves));
      REQUIRE_NOTHROW(label(*legal));
      REQUIRE(legal->rating >= 300);
    }
  }
}

}  // namespace
}  // namespace sixfold::puzzle::test
