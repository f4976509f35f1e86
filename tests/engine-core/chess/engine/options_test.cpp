#include <set>

#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"
#include "tests/engine-core/chess/engine/searches.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::chess;

TEST_CASE("a new game repeats a search exactly") {
  Engine engine(small());
  const History game(position_of(kiwipete));
  const auto first = engine.search(game, {.depth = 9});
  CHECK(engine.hash_full() > 0);
  CHECK(engine.search(game, {.depth = 9}).nodes != first.nodes);
  engine.new_game();
  CHECK(engine.hash_full() == 0);
  const auto again = engine.search(game, {.depth = 9});
  CHECK(again.nodes == first.nodes);
  CHECK(again.lines.at(0).actions == first.lines.at(0).actions);
}

TEST_CASE("the table and move ordering each save nodes") {
  const auto nodes = [](Switches switches) {
    return think(kiwipete, {.depth = 10}, {.hash_mb = 1, .switches = switches}).nodes +
           think(start_fen, {.depth = 10}, {.hash_mb = 1, .switches = switches}).nodes;
  };
  const auto with_both = nodes({});
  CHECK(nodes({.table = false}) > with_both);
  CHECK(nodes({.ordering = false}) > with_both);
}

TEST_CASE("without quiescence a shallow search takes a guarded pawn with its queen") {
  const EngineOptions options{
      .hash_mb = 1, .evaluation = Evaluation::classical, .switches = {.quiescence = false}};
  CHECK(choice(think("4k3/8/4p3/3p4/8/8/8/3QK3 w - -", {.depth = 1}, options)) == "d1d5");
}

TEST_CASE("several threads find a mate, and a legal line in the middle game") {
  const EngineOptions options{.threads = 4, .hash_mb = 1};
  CHECK(think("r6k/6pp/7N/8/8/1Q6/8/1K6 w - -", {.depth = 10}, options).lines.at(0).mate == 2);
  const auto result = think(kiwipete, {.depth = 11, .top = 2}, options);
  CHECK(result.depth == 11);
  History history(position_of(kiwipete));
  for (const auto& action : result.lines.at(1).actions) play(history, action);
}

TEST_CASE("variety picks among near-equal moves, and only for its plies") {
  const auto choices = [](std::string_view fen, Variety variety) {
    std::set<std::string> moves;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
      moves.insert(
          choice(think(fen, {.depth = 6, .seed = seed}, {.hash_mb = 1, .variety = variety})));
    }
    return moves;
  };
  CHECK(choices(start_fen, {.margin = 0}).size() == 1);
  CHECK(choices(start_fen, {.margin = 40}).size() > 2);
  CHECK(choices(start_fen, {.margin = 40, .plies = 0}).size() == 1);
  CHECK(choices("rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR w KQkq - 0 3", {.margin = 40}) ==
        std::set<std::string>{"c3d5"});
}

TEST_CASE("a book move is played at once, but not when lines are asked for" *
          doctest::skip(test::no_data())) {
  EngineOptions options = small();
  options.book = std::make_shared<Book>(*Book::load(test::data_path("polyglot/lasker-trap.bin")));
  const auto* fen = "rnbqkbnr/ppp1pppp/8/3p4/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2";
  const auto result = think(fen, {.depth = 4}, options);
  CHECK(result.source == SearchSource::book);
  CHECK(choice(result) == "e7e5");
  CHECK(think(fen, {.depth = 4, .top = 2}, options).source == SearchSource::search);
  CHECK(think(fen, {.depth = 4, .level = 1}, options).source == SearchSource::search);
}

namespace {

EngineOptions with_tablebases() {
  EngineOptions options = small();
  options.tablebases = std::make_shared<Tablebases>(std::vector{test::data_path("syzygy")});
  return options;
}

/// The tablebases' own tests fail if Fathom is missing where it must be there.
bool cannot_probe() { return test::no_data() || with_tablebases().tablebases->max_pieces() == 0; }

}  // namespace

TEST_CASE("with tablebases a shallow search wins queen against rook" *
          doctest::skip(cannot_probe())) {
  Engine engine(with_tablebases());
  History history(position_of("8/8/8/3kr3/8/8/8/KQ6 w"));
  CHECK(engine.search(history, {.depth = 2}).source == SearchSource::tablebase);
  while (!history.ending() && !history.claim()) {
    play(history, choice(engine.search(history, {.depth = 2})));
  }
  CHECK(history.ending() == Ending::checkmate);
  CHECK(history.current().turn() == black);
}

TEST_CASE("the search sees a capture into a won table" * doctest::skip(cannot_probe())) {
  const auto result = think("8/8/8/3kr3/8/8/n7/KQ6 w", {.depth = 4}, with_tablebases());
  CHECK(result.tablebase_hits > 0);
  CHECK(result.lines.at(0).score > max_score);
  CHECK(result.source == SearchSource::search);
}

TEST_CASE("a low level varies with the seed and repeats with it, and the top level ignores it") {
  std::set<std::string> low;
  std::set<std::string> top;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::string move = choice(think(start_fen, {.depth = 3, .level = 1, .seed = seed}));
    CHECK(choice(think(start_fen, {.depth = 3, .level = 1, .seed = seed})) == move);
    low.insert(move);
    top.insert(choice(think(start_fen, {.depth = 3, .seed = seed})));
  }
  CHECK(low.size() > 3);
  CHECK(top.size() == 1);
}

TEST_CASE("level 1 misses a long backward capture more often than a pawn's") {
  const auto taken = [](std::string_view fen, std::string_view capture) {
    int times = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      if (choice(think(fen, {.depth = 1, .level = 1, .seed = seed})) == capture) ++times;
    }
    return times;
  };
  const int by_pawn = taken("6k1/5ppp/8/3r4/4P3/8/5PPP/6K1 w - -", "e4d5");
  const int by_bishop = taken("6k1/B4ppp/8/8/8/4r3/6PP/7K w - -", "a7e3");
  CHECK(by_pawn > 45);
  CHECK(by_bishop < 30);
  CHECK(by_bishop > 0);
}

TEST_CASE("a low level plays the same after the top level has searched the position") {
  const History game(position_of(kiwipete));
  const SearchLimits limits{.depth = 4, .level = 4, .seed = 7};
  Engine engine(small());
  const auto before = engine.search(game, limits);
  engine.search(game, {.depth = 10});
  CHECK(engine.search(game, limits).nodes == before.nodes);
}

TEST_CASE("level 5 beats level 1 with either colour") {
  Engine engine(small());
  for (const Color strong : {white, black}) {
    History history(position_of(start_fen));
    while (!history.ending()) {
      const int level = history.current().turn() == strong ? 5 : 1;
      play(history, choice(engine.search(history, {.depth = 8, .level = level})));
    }
    CHECK(history.ending() == Ending::checkmate);
    CHECK(history.current().turn() != strong);
  }
}
