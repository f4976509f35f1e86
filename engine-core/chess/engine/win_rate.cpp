#include "engine-core/chess/engine/win_rate.hpp"

#include <array>
#include <cmath>

#include "engine-core/chess/score.hpp"

namespace sixfold::chess {
namespace {

// The chance to win is a logistic curve of the score. training/chess_win_rate.py fits its middle
// and its spread, for an empty board and a full one.
constexpr std::array<double, 2> even_chance_score{113, 83};
constexpr std::array<double, 2> score_spread{10, 46};

int wins(const Position& position, int score) {
  if (is_certain(score)) return score > 0 ? 1000 : 0;
  const double full = count(position.board().occupied()) / 32.0;
  const auto here = [full](const auto& ends) { return std::lerp(ends[0], ends[1], full); };
  const double odds_against = std::exp((here(even_chance_score) - score) / here(score_spread));
  return static_cast<int>(std::lround(1000 / (1 + odds_against)));
}

}  // namespace

WinRate win_rate(const Position& position, int score) {
  const int win = wins(position, score);
  const int loss = wins(position, -score);
  return {win, 1000 - win - loss, loss};
}

}  // namespace sixfold::chess
