#include <set>
#include <utility>

#include "engine-core/base/text.hpp"
#include "tests/engine-core/chess/engine/searches.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::chess;

TEST_CASE("the search finds a mate behind a sacrifice, and scores it by its distance") {
  const auto result = think("r6k/6pp/7N/8/8/1Q6/8/1K6 w - -", {.depth = 6});
  CHECK(result.lines.at(0).actions == std::vector<std::string>{"b3g8", "a8g8", "h6f7"});
  CHECK(result.lines.at(0).score == mate_score - 3);
  CHECK(result.lines.at(0).mate == 2);
  CHECK(think("r5Qk/6pp/7N/8/8/8/8/1K6 b - -", {.depth = 6}).lines.at(0).mate == -1);
}

TEST_CASE("even at depth 1 the search takes a free piece and leaves a guarded pawn") {
  CHECK(choice(think("4k3/7p/8/3n4/8/8/8/3QK3 w - -", {.depth = 1})) == "d1d5");
  CHECK(choice(think("4k3/8/4p3/3p4/8/8/8/3QK3 w - -", {.depth = 1})) != "d1d5");
}

TEST_CASE("the losing side repeats a position of the game") {
  History history(position_of("6k1/5ppp/8/8/8/q7/r7/6NK w - -"));
  for (const auto move : words("Nh3 Qb3 Ng1 Qa3 Nh3 Qb3 Ng1 Qa3")) play(history, move);
  const auto result = Engine(small()).search(history, {.depth = 3});
  CHECK(choice(result) == "g1h3");
  CHECK(std::abs(result.lines[0].score) <= 1);
}

TEST_CASE("the search plays on where a draw could be claimed and has not been") {
  for (const std::string clock : {"99", "100", "110"}) {
    const auto guarded = think("7k/8/5K2/8/8/8/1r6/R7 b - - " + clock + " 100", {.depth = 6});
    CHECK(choice(guarded) != "b2b1");
    const auto mating = think("k7/8/2K5/8/8/8/8/7R w - - " + clock + " 100", {.depth = 6});
    CHECK(mating.lines.at(0).score == (clock == "99" ? 0 : mate_score - 3));
  }
  for (const std::string clock : {"98", "148"}) {
    CHECK(think("k7/8/2K5/8/8/8/8/7R w - - " + clock + " 100", {.depth = 6}).lines.at(0).score ==
          0);
  }
  History repeated(position_of("k7/8/2K5/8/8/8/8/7R w - -"));
  for (const auto move : words("Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1 Ka8")) play(repeated, move);
  CHECK(repeated.claim() == Claim::threefold);
  CHECK(Engine(small()).search(repeated, {.depth = 6}).lines.at(0).score == mate_score - 3);
}

TEST_CASE("the search mates with a queen or a rook against a bare king, at any level") {
  for (const auto* fen : {"8/8/8/4k3/8/8/8/KQ6 w", "kr6/8/8/8/3K4/8/8/8 b"}) {
    for (const int level : {min_level, max_level}) {
      Engine engine(small());
      History history(position_of(fen));
      while (!history.ending() && !history.claim()) {
        const bool hunting = history.moves().size() % 2 == 0;
        const SearchLimits limits{.depth = 8, .level = hunting ? level : max_level};
        play(history, choice(engine.search(history, limits)));
      }
      INFO(std::string(fen), " at level ", level);
      CHECK(history.ending() == Ending::checkmate);
    }
  }
}

TEST_CASE("the top lines are legal, distinct and in order") {
  const auto result = think(kiwipete, {.depth = 3, .top = 5});
  REQUIRE(result.lines.size() == 5);
  CHECK(result.depth == 3);
  CHECK_FALSE(result.timed_out);
  std::set<std::string> first_moves;
  int previous = mate_score;
  for (const SearchLine& line : result.lines) {
    first_moves.insert(line.actions.at(0));
    CHECK(line.score <= std::exchange(previous, line.score));
    CHECK(line.actions.size() >= 2);
    History history(position_of(kiwipete));
    for (const auto& action : line.actions) play(history, action);
  }
  CHECK(first_moves.size() == 5);
  CHECK(think(start_fen, {.depth = 1, .top = 99}).lines.size() == 20);
}

TEST_CASE("a search that is cancelled or out of time stops, and still names a legal move") {
  const std::atomic<bool> cancelled = true;
  for (const SearchLimits& limits : {SearchLimits{.depth = 60, .cancel = &cancelled},
                                     SearchLimits{.time_ms = 0}, SearchLimits{.time_ms = 20}}) {
    const auto result = think(kiwipete, limits);
    CHECK(result.timed_out);
    CHECK(parse_move(position_of(kiwipete), choice(result)));
  }
}

TEST_CASE("a search that is cancelled before it starts still takes a free queen") {
  const std::atomic<bool> cancelled = true;
  const auto result = think("r1b1kbnr/pppp1ppp/2n5/4p1q1/3PP3/8/PPP2PPP/RNBQKBNR w KQkq -",
                            {.depth = 60, .cancel = &cancelled});
  CHECK(choice(result) == "c1g5");
}

TEST_CASE("the search mates with bishop and knight within fifty moves") {
  for (const auto* fen :
       {"8/8/8/4k3/8/8/8/KBN5 w", "6bn/8/8/8/3K4/8/8/k7 b", "k7/8/8/8/8/8/8/N1B4K w"}) {
    Engine engine(small());
    History history(position_of(fen));
    while (!history.ending() && !history.claim()) {
      play(history, choice(engine.search(history, {.nodes = 40'000})));
    }
    CHECK(history.ending() == Ending::checkmate);
  }
}

TEST_CASE("the search underpromotes, and stalemates nobody that it can beat") {
  CHECK(choice(think("8/5P1k/5K2/8/8/8/8/8 w - -", {.depth = 8})) == "f7f8r");
}

TEST_CASE("the search goes past depth 64 where the tree is small") {
  const auto result = think("8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K7 w - -", {.depth = 70});
  CHECK(result.depth == 70);
  CHECK(result.lines.at(0).score == 0);
}

TEST_CASE("telemetry tells the depth asked from the depth reached, and follows each depth") {
  std::vector<int> depths;
  const auto result = think(
      kiwipete, {.depth = 40, .nodes = 30'000, .on_progress = [&](const SearchResult& so_far) {
                   depths.push_back(so_far.depth);
                 }});
  CHECK(result.depth_asked == 40);
  CHECK(result.timed_out);
  CHECK(result.nodes >= 30'000);
  CHECK(result.nodes < 31'000);
  CHECK(result.selective_depth > result.depth);
  REQUIRE(std::ssize(depths) == result.depth);
  CHECK(depths.back() == result.depth);
}

TEST_CASE("the search chooses only among the moves that it is given") {
  const Position position = position_of("4k3/7p/8/3n4/8/8/8/3QK3 w - -");
  const SearchOptions search_options{.only_moves = {*parse_move(position, "Kf1")}};
  CHECK(choice(Engine(small()).search(History(position), {.depth = 4}, search_options)) == "e1f1");
}

TEST_CASE("no time runs out while the engine ponders") {
  std::atomic<bool> pondering = true;
  const SearchLimits limits{.clock = SearchClock{.left_ms = 0},
                            .on_progress = [&](const SearchResult& so_far) {
                              if (so_far.depth == 9) pondering = false;
                            }};
  const History game(position_of(kiwipete));
  CHECK(Engine(small()).search(game, limits, {.pondering = &pondering}).depth == 9);
}

TEST_CASE("no mate is claimed along a line on which a draw can be claimed") {
  History history(position_of("k7/2K5/8/8/8/8/8/1R6 b"));
  for (const auto move : words("Ka7 Kc6 Ka8 Kc7 Ka7 Kc6 Ka8")) play(history, move);
  const auto repeating = Engine(small()).search(history, {.depth = 8});
  CHECK(choice(repeating) != "c6c7");
  CHECK(repeating.lines.at(0).score > 1000);
  CHECK(choice(think("5r1k/6pp/7N/3Q4/8/8/P7/K7 w - - 99 90", {.depth = 6})) != "d5g8");
}

TEST_CASE("a long mate that is asked for is left to the search") {
  const History game(position_of("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 7 11"));
  CHECK(choice(Engine().search(game, {.nodes = 8'000'000}, {.mate = 7})) == "h5h7");
}

TEST_CASE("a mate by zugzwang is found when asked for, and heads several lines") {
  const History game(position_of("kbK5/pp6/1P6/8/8/8/8/R7 w"));
  const auto asked = Engine(small()).search(game, {.depth = 60}, {.mate = 2});
  CHECK(choice(asked) == "a1a6");
  CHECK(asked.depth <= 3);
  const auto lines = Engine(small()).search(game, {.depth = 3, .top = 3}).lines;
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].mate == 2);
  CHECK(lines[1].actions.at(0) != "a1a6");
}

TEST_CASE("the search finds every mate in one to three moves" * doctest::skip(test::no_data())) {
  const std::string suite = test::read_file(test::data_path("mate/mate-in-1-to-3.epd"));
  Engine engine;
  int tried = 0;
  for (const std::string_view line : split(trim(suite), '\n')) {
    const auto mark = line.find(" bm #");
    const int moves = *parse_int(line.substr(mark + 5, 1));
    History game(position_of(line.substr(0, mark)));
    INFO(line);
    const SearchLine best = engine.search(game, {.depth = 2 * moves - 1}).lines.at(0);
    CHECK(best.mate.value_or(0) == moves);
    for (const auto& action : best.actions) play(game, action);
    CHECK(game.ending() == Ending::checkmate);
    CHECK(std::ssize(best.actions) == 2 * moves - 1);
    ++tried;
  }
  CHECK(tried == 44);
}
