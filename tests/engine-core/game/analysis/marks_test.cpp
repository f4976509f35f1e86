#include "engine-core/game/analysis/marks.hpp"

#include <doctest/doctest.h>

namespace sixfold::analysis {
namespace {

TEST_CASE("a move is marked by the chance that it loses, unless the engine chose it") {
  CHECK_FALSE(mark_of({.loss = 0.049}));
  CHECK(mark_of({.loss = 0.05}) == Mark::inaccuracy);
  CHECK(mark_of({.loss = 0.1}) == Mark::mistake);
  CHECK(mark_of({.loss = 0.15}) == Mark::blunder);
  CHECK(mark_of({.loss = 0.5, .best = true}) == Mark::best);
}

TEST_CASE("at a table of six, to halve an even chance is a blunder") {
  CHECK_FALSE(mark_of({.teams = 6, .loss = 0.02}));
  CHECK(mark_of({.teams = 6, .loss = 0.03}) == Mark::inaccuracy);
  CHECK(mark_of({.teams = 6, .loss = 0.06}) == Mark::mistake);
  CHECK(mark_of({.teams = 6, .loss = 0.084}) == Mark::blunder);
}

TEST_CASE("a best move is great if the next best is a mistake") {
  CHECK(mark_of({.best = true, .gain = 0.09}) == Mark::best);
  CHECK(mark_of({.best = true, .gain = 0.1}) == Mark::great);
  CHECK(mark_of({.teams = 6, .best = true, .gain = 0.06}) == Mark::great);
}

TEST_CASE("a move loses and gains only what the next position's search confirms") {
  CHECK(with_hindsight({.chance = 0.33, .loss = 0.23}, 0.87).loss == 0);
  CHECK(with_hindsight({.chance = 0.33, .loss = 0.23}, 0.3).loss == 0.03);
  CHECK(with_hindsight({.chance = 0.99, .loss = 0.31}, 0.21).loss == 0.31);
  const Decision only_move{.chance = 0.18, .best = true, .gain = 0.15};
  CHECK(mark_of(with_hindsight(only_move, 0.2)) == Mark::great);
  CHECK(mark_of(with_hindsight(only_move, 0.006)) == Mark::best);
}

TEST_CASE("perfect moves in a lost game do not make up for the blunder that lost it") {
  std::vector<Decision> moves(10, {.side = 1, .chance = 0.01});
  CHECK(accuracy(moves, 1) == 100);
  CHECK_FALSE(accuracy(moves, 2));
  moves.push_back({.side = 1, .chance = 0.5, .loss = 0.49});
  CHECK(accuracy(moves, 1) < 50);
}

TEST_CASE("the turning points are the three largest losses or swings, in the game's order") {
  const std::vector<Decision> moves = {{.step = 0, .loss = 0.2},
                                       {.step = 1, .loss = 0.1},
                                       {.step = 2, .swing = 0.3},
                                       {.step = 3},
                                       {.step = 5, .loss = 0.4}};
  CHECK(turning_points(moves) == std::vector<std::size_t>{0, 2, 5});
  CHECK(turning_points(std::span(moves).last(2)) == std::vector<std::size_t>{5});
}

}  // namespace
}  // namespace sixfold::analysis
