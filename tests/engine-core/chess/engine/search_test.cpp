#include "sixfold/chess/engine/search.hpp"

#include <set>
#include <utility>

#include "../positions.hpp"
#include "sixfold/base/text.hpp"
#include "sixfold/chess/notation.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

void play(History& history, std::string_view move) {
  history.play(parse_move(history.current(), move).value());
}

SearchResult think(std::string_view fen, const SearchLimits& limits) {
  return search(History(position_of(fen)), limits);
}

std::string choice(const SearchResult& result) { return result.lines.at(0).actions.at(0); }

}  // namespace

TEST_CASE("the search finds a mate behind a sacrifice, and scores it by its distance") {
  const auto result = think("r6k/6pp/7N/8/8/1Q6/8/1K6 w - -", {.depth = 6});
  CHECK(result.lines.at(0).actions == std::vector<std::string>{"b3g8", "a8g8", "h6f7"});
  CHECK(result.lines.at(0).score == mate_score - 3);
}

TEST_CASE("even at depth 1 the search takes a free piece and leaves a guarded pawn") {
  CHECK(choice(think("4k3/7p/8/3n4/8/8/8/3QK3 w - -", {.depth = 1})) == "d1d5");
  CHECK(choice(think("4k3/8/4p3/3p4/8/8/8/3QK3 w - -", {.depth = 1})) != "d1d5");
}

TEST_CASE("the losing side repeats a position of the game") {
  History history(position_of("6k1/5ppp/8/8/8/q7/r7/6NK w - -"));
  for (const auto move : words("Nh3 Qb3 Ng1 Qa3")) play(history, move);
  const auto result = search(history, {.depth = 3});
  CHECK(choice(result) == "g1h3");
  CHECK(result.lines[0].score == 0);
}

TEST_CASE("the search plays on where a draw could be claimed and has not been") {
  for (const std::string clock : {"99", "100", "110"}) {
    const auto guarded = think("7k/8/5K2/8/8/8/1r6/R7 b - - " + clock + " 100", {.depth = 4});
    CHECK(choice(guarded) != "b2b1");
    const auto mating = think("k7/8/2K5/8/8/8/8/7R w - - " + clock + " 100", {.depth = 4});
    CHECK(mating.lines.at(0).score == mate_score - 3);
  }
  for (const std::string clock : {"98", "148"}) {
    CHECK(think("k7/8/2K5/8/8/8/8/7R w - - " + clock + " 100", {.depth = 4}).lines.at(0).score ==
          0);
  }
  History repeated(position_of("k7/8/2K5/8/8/8/8/7R w - -"));
  for (const auto move : words("Rh2 Kb8 Rh1 Ka8 Rh2 Kb8 Rh1 Ka8")) play(repeated, move);
  CHECK(repeated.claim() == Claim::threefold);
  CHECK(search(repeated, {.depth = 4}).lines.at(0).score == mate_score - 3);
}

TEST_CASE("the search mates with a queen or a rook against a bare king, at any level") {
  for (const auto* fen : {"8/8/8/4k3/8/8/8/KQ6 w", "kr6/8/8/8/3K4/8/8/8 b"}) {
    for (const int level : {min_level, max_level}) {
      History history(position_of(fen));
      while (!history.ending() && !history.claim()) {
        const bool hunting = history.moves().size() % 2 == 0;
        play(history, choice(search(history, {.depth = 5, .level = hunting ? level : max_level})));
      }
      INFO(std::string(fen), " at level ", level);
      CHECK(history.ending() == Ending::checkmate);
    }
  }
}

TEST_CASE("the top lines are legal, distinct and in order, and start with the best move") {
  const auto result = think(kiwipete, {.depth = 3, .top = 5});
  REQUIRE(result.lines.size() == 5);
  CHECK(result.depth == 3);
  CHECK_FALSE(result.timed_out);
  std::set<std::string> first_moves;
  int previous = mate_score;
  for (const SearchLine& line : result.lines) {
    first_moves.insert(line.actions.at(0));
    CHECK(line.score <= std::exchange(previous, line.score));
    CHECK(line.actions.size() >= 3);
    History history(position_of(kiwipete));
    for (const auto& action : line.actions) play(history, action);
  }
  CHECK(first_moves.size() == 5);
  CHECK(choice(result) == choice(think(kiwipete, {.depth = 3})));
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

TEST_CASE("a low level varies with the seed and repeats with it, and the top level ignores it") {
  std::set<std::string> low;
  std::set<std::string> top;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const std::string move = choice(think(start_fen, {.depth = 3, .level = 2, .seed = seed}));
    CHECK(choice(think(start_fen, {.depth = 3, .level = 2, .seed = seed})) == move);
    low.insert(move);
    top.insert(choice(think(start_fen, {.depth = 3, .seed = seed})));
  }
  CHECK(low.size() > 3);
  CHECK(top.size() == 1);
}

TEST_CASE("level 5 beats level 1 with either colour") {
  for (const Color strong : {white, black}) {
    History history(position_of(start_fen));
    while (!history.ending()) {
      const int level = history.current().turn() == strong ? 5 : 1;
      play(history, choice(search(history, {.depth = 5, .level = level})));
    }
    CHECK(history.ending() == Ending::checkmate);
    CHECK(history.current().turn() != strong);
  }
}
