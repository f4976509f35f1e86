#include "engine-core/puzzle/shipped.hpp"

#include <algorithm>
#include <set>
#include <spanstream>

#include "engine-core/puzzle/labels.hpp"
#include "engine-core/puzzle/puzzle_file.hpp"
#include "tests/engine-core/puzzle/puzzles.hpp"

namespace sixfold::puzzle::test {
namespace {

/// The easiest first.
std::vector<Puzzle> shipped_of(game::Family family) {
  std::ispanstream text(shipped_files().at(family == game::Family::chess ? 0 : 1));
  auto reader = PuzzleReader::open(text).value();
  std::vector<Puzzle> all;
  while (const auto read = reader.next()) {
    if (!*read) FAIL("line ", reader.line(), ": ", read->error().message);
    all.push_back(**read);
  }
  std::ranges::sort(all, {}, &Puzzle::rating);
  return all;
}

TEST_CASE("each game has 2,000 distinct legal puzzles, labelled by the rules and by their origin") {
  for (const auto family : {game::Family::chess, game::Family::cube}) {
    std::set<std::string> ids;
    const auto all = shipped_of(family);
    for (const Puzzle& puzzle : all) {
      CAPTURE(puzzle.position);
      ids.insert(id_of(puzzle));
      Puzzle again = puzzle;
      label(again);
      REQUIRE(again == puzzle);
      REQUIRE(game::find_rules(puzzle.rules)->family == family);
      REQUIRE(puzzle.source.starts_with("Engine game"));
      REQUIRE(puzzle.source.contains("Stockfish") == (family == game::Family::chess));
    }
    CHECK(ids.size() == all.size());
    CHECK(ids.size() >= 2000);
  }
}

TEST_CASE("the cube's puzzles rise from one capture among few pieces to a crowd") {
  const auto all = shipped_of(game::Family::cube);
  for (const Puzzle& easy : all | std::views::take(50)) {
    const auto game = start(easy).value();
    CHECK(game->view().pieces.size() <= 10);
    CHECK(easy.moves.size() == 2);
    game->play(easy.moves[1]).value();
    CHECK(game->step_view(1).capture);
  }
  int races = 0;
  for (const Puzzle& hard : all | std::views::reverse | std::views::take(100)) {
    const game::View view = start(hard).value()->view();
    CHECK(view.pieces.size() > 10);
    races += view.sides.size() > 2 && view.pieces.size() >= 30 ? 1 : 0;
  }
  CHECK(races >= 75);
}

}  // namespace
}  // namespace sixfold::puzzle::test
