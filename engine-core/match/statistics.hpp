#pragma once

#include <span>
#include <vector>

// The statistics of a match. A sample is one set of games on the same opening, since those games
// are not independent. `counts[i]` is the number of sets that scored `i / (counts.size() - 1)`, so
// pairs of games give the five counts of the pentanomial model.
namespace sixfold::match {

/// A value with its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// The logistic model. A score of 0 or 1 is infinitely many Elo.
double elo_of(double score);
double score_of(double elo);

/// The mean score, by the normal approximation. If all sets scored alike there is no variance to go
/// by, and the interval is Wilson's, which allows for the most that a score can have.
Estimate mean_score(std::span<const int> counts);

Estimate elo_of(const Estimate& score);

/// The likelihood of superiority: the chance that the true score is above one half.
double superiority(std::span<const int> counts);

/// A rate with Wilson's score interval, which stays sound near 0 and 1.
Estimate rate(double successes, int trials);

struct Spread {
  double mean = 0;
  double median = 0;
  int least = 0;
  int most = 0;
};

/// There must be a value.
Spread spread(std::vector<int> values);

/// A sequential probability ratio test of "the difference is `elo1`" against "it is `elo0`".
struct Sprt {
  enum class Verdict { undecided, h0, h1 };

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  ///< The chance of accepting H1 when H0 holds.
  double beta = 0.05;   ///< The chance of accepting H0 when H1 holds.

  [[nodiscard]] double lower_bound() const;
  [[nodiscard]] double upper_bound() const;

  /// The generalised log-likelihood ratio: each hypothesis is represented by the likeliest
  /// distribution that has its mean.
  [[nodiscard]] double llr(std::span<const int> counts) const;

  [[nodiscard]] Verdict verdict(std::span<const int> counts) const;
};

}  // namespace sixfold::match
