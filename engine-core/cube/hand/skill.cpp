#include "engine-core/cube/hand/skill.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/base/search.hpp"
#include "engine-core/cube/hand/evaluator.hpp"
#include "engine-core/cube/hand/hand_terms.hpp"

namespace sixfold::cube {
namespace {

constexpr int all = Evaluator::full_sight;
constexpr std::array<Skill, max_level> skills = {{
    {.depth = 1, .sight = 0, .oversight = 95, .noise = 250},
    {.depth = 1, .sight = 2, .oversight = 65, .noise = 140},
    {.depth = 1, .sight = 4, .oversight = 35, .noise = 70},
    {.depth = 1, .sight = all, .oversight = 10, .noise = 30},
    {.depth = 2, .sight = all, .oversight = 0, .noise = 15},
    {.depth = 3, .sight = all, .oversight = 0, .noise = 8},
    {.depth = 4, .sight = all, .oversight = 0, .noise = 4},
    {.depth = max_depth, .sight = all, .oversight = 0, .noise = 2},
}};

constexpr int hardest = 6;

/// From 0, for a step or two along an axis, to `hardest`, for a long diagonal or a layer turn.
int difficulty(Action action) {
  if (action.kind() == Action::Kind::layer_turn) return hardest;
  if (!action.moves_piece()) return 0;
  const Point step = point_of(action.to()) - point_of(action.from());
  const int length = std::max({std::abs(step.x), std::abs(step.y), std::abs(step.z)});
  const int axes = (step.x != 0 ? 1 : 0) + (step.y != 0 ? 1 : 0) + (step.z != 0 ? 1 : 0);
  return std::clamp(length + 2 * axes - 4, 0, hardest);
}

}  // namespace

Skill skill_of(int level) { return skills[std::clamp(level, min_level, max_level) - 1]; }

bool overlooks(int oversight, Action action, std::uint64_t random) {
  return static_cast<int>(random % 100) * hardest < oversight * difficulty(action);
}

float score_scale(const Position& position) {
  const Mechanisms& mechanisms = position.profile().mechanisms;
  if (!mechanisms.convergence) return 1;
  constexpr float last_round = 0.3F;
  constexpr float per_outlook = 2.5F;
  return last_round + per_outlook * outlook(position, rounds_left(position) - 1);
}

float noise_for(const Skill& skill, const Position& position) {
  // Estimates of an anchor game foresee no reply. They are so rough that smaller errors would not
  // tell the levels without a search apart.
  constexpr float rough = 5;
  const bool unsearched = skill.depth == 1 && position.profile().mechanisms.convergence;
  return skill.noise * score_scale(position) * (unsearched ? rough : 1);
}

}  // namespace sixfold::cube
