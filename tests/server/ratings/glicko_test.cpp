#include "server/ratings/glicko.hpp"

#include <cmath>

#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;

TEST_CASE("a period gives the figures of the worked example in Glickman's paper") {
  const std::vector<Encounter> games{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
  const Rating after = after_period({1500, 200, 0.06}, games);
  // The paper rounds as it goes, so each figure may be off by one in its last digit.
  CHECK(std::abs(after.value - 1464.06) < 0.01);
  CHECK(std::abs(after.deviation - 151.52) < 0.01);
  CHECK(std::abs(after.volatility - 0.05999) < 0.00001);
}

TEST_CASE("a place among several counts as a result against each of the others") {
  const std::vector<Entrant> example{
      {{1400, 30}, 4}, {{1500, 200}, 3}, {{1550, 100}, 1}, {{1700, 300}, 1}};
  CHECK(std::abs(after_game(example)[1].value - 1464.06) < 0.01);

  std::vector<Entrant> newcomers;
  for (const int place : {1, 2, 3, 3, 5, 6}) newcomers.push_back({.place = place});
  const auto after = after_game(newcomers);
  CHECK(after[0].value > after[1].value);
  CHECK(after[1].value > 1500);
  CHECK(after[2].value == doctest::Approx(1500));
  CHECK(after[3].value == doctest::Approx(1500));
  CHECK(after[0].value - 1500 == doctest::Approx(1500 - after[5].value));
}

TEST_CASE("a great upset raises the volatility") {
  const std::vector<Encounter> upset{{{2600, 40}, 1}};
  const Rating after = after_period({1200, 50, 0.06}, upset);
  CHECK(after.volatility > 0.06);
  CHECK(after.volatility < 0.061);
  CHECK(after.value > 1210);
}

TEST_CASE("games end a provisional rating, and a long rest makes it provisional again") {
  std::vector<Entrant> pair{{.place = 1}, {.place = 1}};
  int games = 0;
  for (; pair[0].rating.provisional() && games < 100; ++games) {
    pair[0].rating = pair[1].rating = after_game(pair)[0];
  }
  CHECK(games > 5);
  CHECK(games < 20);

  CHECK(after_rest(pair[0].rating, 100).provisional());
  CHECK(after_rest(pair[0].rating, 100).value == pair[0].rating.value);
  CHECK(after_rest(pair[0].rating, 1e6).deviation == Rating::max_deviation);
  CHECK(std::abs(after_period({1500, 200, 0.06}, {}).deviation - 200.27) < 0.01);
}

TEST_CASE("a team is rated by its mean against the rival team as one opponent") {
  // The example in docs/players/playing.md.
  const std::vector<Entrant> game{
      {{1600, 50}, 1, 1}, {{1700, 100}, 2, 2}, {{1400, 200}, 1, 1}, {{1500, 100}, 2, 2}};
  const auto after = after_game(game);
  CHECK(std::abs(after[0].value - 1608.91) < 0.01);
  CHECK(std::abs(after[2].value - 1508.95) < 0.01);
  CHECK(std::abs(after[2].deviation - 177.00) < 0.01);
  CHECK(std::abs(after[1].value - 1668.86) < 0.01);
  CHECK(std::abs(after[3].value - 1468.86) < 0.01);
}

TEST_CASE("allies of unequal ratings take nothing from each other") {
  const std::vector<Entrant> drawn{
      {{2000, 80}, 1, 1}, {{1000, 80}, 1, 1}, {{1500, 80}, 1, 2}, {{1500, 80}, 1, 2}};
  const auto after = after_game(drawn);
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    CHECK(after[i].value == doctest::Approx(drawn[i].rating.value));
  }
}
