#include "engine-core/match/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sixfold::match {
namespace {

/// 95% of a normal distribution lies within this many standard deviations of its mean.
constexpr double z95 = 1.959963984540054;

constexpr double elo_per_decade = 400;

/// The count of an outcome that has not been seen, which must stay possible.
constexpr double unseen = 1e-3;

/// Enough halvings to exhaust a double.
constexpr int bisections = 64;

double score_at(std::size_t index, std::span<const int> counts) {
  return static_cast<double>(index) / static_cast<double>(counts.size() - 1);
}

struct Moments {
  int samples = 0;
  double mean = 0;
  double standard_error = 0;
};

Moments moments(std::span<const int> counts) {
  Moments found{.samples = std::accumulate(counts.begin(), counts.end(), 0)};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) found.mean += score_at(i, counts) * (1.0 * counts[i] / found.samples);
  }
  double squares = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    squares += counts[i] * std::pow(score_at(i, counts) - found.mean, 2);
  }
  found.standard_error = std::sqrt(squares) / std::max(found.samples, 1);
  return found;
}

/// Up to a term that does not depend on `mean`. Under that constraint the likeliest distribution
/// divides each observed frequency by `1 + x * (score - mean)`, for the x that gives the mean.
double best_log_likelihood(std::span<const int> counts, double mean) {
  const auto sum = [&](auto term) {
    double total = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      total += std::max<double>(counts[i], unseen) * term(score_at(i, counts) - mean);
    }
    return total;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  for (int step = 0; step < bisections; ++step) {
    const double x = std::midpoint(low, high);
    (sum([x](double excess) { return excess / (1 + x * excess); }) > 0 ? low : high) = x;
  }
  return -sum([low](double excess) { return std::log1p(low * excess); });
}

}  // namespace

double elo_of(double score) { return elo_per_decade * (std::log10(score) - std::log10(1 - score)); }

double score_of(double elo) { return 1 / (1 + std::pow(10, -elo / elo_per_decade)); }

Estimate mean_score(std::span<const int> counts) {
  const auto [samples, mean, error] = moments(counts);
  if (error == 0) return rate(mean * samples, samples);
  return {mean, std::max(mean - z95 * error, 0.0), std::min(mean + z95 * error, 1.0)};
}

Estimate elo_of(const Estimate& score) {
  return {elo_of(score.value), elo_of(score.low), elo_of(score.high)};
}

double superiority(std::span<const int> counts) {
  auto [samples, mean, error] = moments(counts);
  if (samples == 0) return 0.5;
  if (error == 0) error = 0.5 / std::sqrt(samples);
  return std::erfc((0.5 - mean) / error / std::sqrt(2)) / 2;
}

Estimate rate(double successes, int trials) {
  if (trials == 0) return {0, 0, 1};
  const double square = z95 * z95;
  const double centre = (successes + square / 2) / (trials + square);
  const double reach =
      z95 * std::sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square);
  return {successes / trials, successes > 0 ? centre - reach : 0,
          successes < trials ? centre + reach : 1};
}

Spread spread(std::vector<int> values) {
  std::ranges::sort(values);
  const std::size_t size = values.size();
  return {std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(size),
          (values[(size - 1) / 2] + values[size / 2]) / 2.0, values.front(), values.back()};
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::llr(std::span<const int> counts) const {
  return best_log_likelihood(counts, score_of(elo1)) - best_log_likelihood(counts, score_of(elo0));
}

Sprt::Verdict Sprt::verdict(std::span<const int> counts) const {
  const double ratio = llr(counts);
  if (ratio >= upper_bound()) return Verdict::h1;
  return ratio <= lower_bound() ? Verdict::h0 : Verdict::undecided;
}

}  // namespace sixfold::match
