#include "engine-core/game/analysis/marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "engine-core/game/analysis/chances.hpp"

namespace sixfold::analysis {
namespace {

// In thousandths of a chance between two teams.
constexpr long least_inaccuracy = 50;
constexpr long least_mistake = 100;
constexpr long least_blunder = 150;
/// The loss that divides a move's accuracy by e.
constexpr double accuracy_scale = 200;

/// What a move counts for in a settled game, where one in an even duel counts for 1.
constexpr double least_stake = 0.05;
constexpr std::size_t most_turning_points = 3;

/// How fast a chance moves with the logarithm of its odds; 1 at a half.
double slope(double chance) { return 4 * chance * (1 - chance); }

/// A change of chance, in the thousandths that shift the odds of an even duel as far.
long as_in_duel(double change, int teams) {
  return std::lround(1000 * change / slope(1.0 / teams));
}

}  // namespace

std::string_view name(Mark mark) {
  constexpr auto names =
      std::to_array<std::string_view>({"great", "best", "inaccuracy", "mistake", "blunder"});
  return names[std::to_underlying(mark)];
}

Decision with_hindsight(Decision decision, double later) {
  const double fall = std::max(decision.chance - later, 0.0);
  decision.loss = rounded(std::min(decision.loss, fall));
  decision.gain = rounded(std::max(decision.gain - fall, 0.0));
  return decision;
}

std::optional<Mark> mark_of(const Decision& decision) {
  if (decision.best) {
    return as_in_duel(decision.gain, decision.teams) >= least_mistake ? Mark::great : Mark::best;
  }
  const long loss = as_in_duel(decision.loss, decision.teams);
  if (loss >= least_blunder) return Mark::blunder;
  if (loss >= least_mistake) return Mark::mistake;
  if (loss >= least_inaccuracy) return Mark::inaccuracy;
  return std::nullopt;
}

std::optional<int> accuracy(std::span<const Decision> decisions, game::Side side) {
  double sum = 0;
  double stakes = 0;
  for (const Decision& decision : decisions) {
    if (decision.side != side) continue;
    // The chance nearest to a half, of those between the played move's and the best's.
    const double open = std::clamp(0.5, decision.chance - decision.loss, decision.chance);
    const double stake = std::max(slope(open), least_stake);
    const auto loss = static_cast<double>(as_in_duel(decision.loss, decision.teams));
    sum += stake * std::exp(-loss / accuracy_scale);
    stakes += stake;
  }
  if (stakes == 0) return std::nullopt;
  return static_cast<int>(std::lround(100 * sum / stakes));
}

std::vector<std::size_t> turning_points(std::span<const Decision> decisions) {
  std::vector<std::pair<double, std::size_t>> shifts;
  for (const Decision& decision : decisions) {
    const double shift = std::max(decision.loss, decision.swing);
    if (shift > 0) shifts.emplace_back(shift, decision.step);
  }
  std::ranges::sort(shifts, std::greater());
  std::vector<std::size_t> steps;
  for (const auto& [shift, step] : shifts) {
    if (steps.size() < most_turning_points) steps.push_back(step);
  }
  std::ranges::sort(steps);
  return steps;
}

}  // namespace sixfold::analysis
