#include "engine-core/match/statistics.hpp"

#include <array>
#include <cmath>
#include <random>

#include <doctest/doctest.h>

using namespace sixfold::match;

namespace {

bool near(double value, double published, double last_digit) {
  return std::abs(value - published) <= last_digit;
}

}  // namespace

TEST_CASE("400 Elo is odds of ten to one") {
  CHECK(near(elo_of(10.0 / 11), 400, 1e-9));
  CHECK(near(score_of(-400), 1.0 / 11, 1e-12));
  CHECK(elo_of(0.5) == 0);
  CHECK(elo_of(1.0) == INFINITY);
}

// The counts and results in these two cases are those of fastchess's own tests.
TEST_CASE("Elo, its error and the likelihood of superiority agree with fastchess") {
  const auto agrees = [](std::vector<int> counts, double elo, double error) {
    const auto [value, low, high] = elo_of(mean_score(counts));
    return near(value, elo, 0.01) && near((high - low) / 2, error, 0.01);
  };
  CHECK(agrees({34, 54, 63, 64, 75}, 55.58, 27.65));
  CHECK(agrees({332, 433, 498, 333, 334}, -8.64, 10.33));
  CHECK(agrees({96, 111, 136}, 40.70, 30.43));
  CHECK(near(superiority(std::array{332, 433, 498, 333, 334}), 0.0505, 0.0001));
}

TEST_CASE("the log-likelihood ratio agrees with fastchess") {
  CHECK(near(Sprt{0.5, 2.5}.llr(std::array{223, 9863, 21279, 10037, 246}), -3.07, 0.01));
  CHECK(near(Sprt{0, 2}.llr(std::array{871, 26175, 55983, 26678, 821}), -4.98, 0.01));
  CHECK(near(Sprt{0.5, 2.5}.llr(std::array{21184, 40708, 21404}), -1.57, 0.01));
  CHECK(near(Sprt{}.upper_bound(), std::log(19), 1e-12));
  CHECK(near(Sprt{}.lower_bound(), -std::log(19), 1e-12));
}

TEST_CASE("with two outcomes the ratio is Wald's") {
  const double wald = 60 * std::log(score_of(50) / 0.5) + 40 * std::log((1 - score_of(50)) / 0.5);
  CHECK(near(Sprt{0, 50}.llr(std::array{40, 60}), wald, 1e-9));
}

TEST_CASE("a few sweeps neither settle a test nor give an interval of no width") {
  CHECK(Sprt{0, 10}.verdict(std::array{0, 0, 0, 0, 0}) == Sprt::Verdict::undecided);
  CHECK(Sprt{0, 10}.verdict(std::array{0, 0, 0, 0, 5}) == Sprt::Verdict::undecided);
  CHECK(Sprt{0, 10}.verdict(std::array{0, 0, 0, 0, 200}) == Sprt::Verdict::h1);
  CHECK(Sprt{0, 10}.verdict(std::array{200, 0, 0, 0, 0}) == Sprt::Verdict::h0);
  CHECK(mean_score(std::array{0, 0, 0, 0, 5}).low < 0.6);
  CHECK(mean_score(std::array{0, 0, 5, 0, 0}).high > 0.8);
}

TEST_CASE("a rate has Wilson's interval") {
  // The bounds are the roots p of (observed - p)^2 = z^2 p (1 - p) / trials.
  const auto [value, low, high] = rate(81, 263);
  for (const double p : {low, high}) {
    CHECK(near(std::abs(value - p) / std::sqrt(p * (1 - p) / 263), 1.96, 0.001));
  }
  CHECK(low < high);
  CHECK(rate(0, 20).low == 0);
  CHECK(rate(20, 20).high == 1);
}

TEST_CASE("between equal players 95% of intervals hold the truth") {
  std::mt19937 random;
  int held = 0;
  for (int match = 0; match < 1000; ++match) {
    std::array<int, 5> pairs{};
    for (int pair = 0; pair < 100; ++pair) ++pairs[random() % 3 + random() % 3];
    const Estimate score = mean_score(pairs);
    held += score.low <= 0.5 && score.high >= 0.5 ? 1 : 0;
  }
  CHECK(near(held, 950, 20));
}

TEST_CASE("a spread has the mean, the median and both ends") {
  const auto [mean, median, least, most] = spread({9, 1, 2, 4});
  CHECK((mean == 4 && median == 3 && least == 1 && most == 9));
}
