#include "engine-core/cube/engine/network_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/cube/engine/baselines.hpp"
#include "engine-core/cube/engine/levels.hpp"
#include "engine-core/cube/hand/skill.hpp"
#include "engine-core/cube/hand/values.hpp"
#include "engine-core/cube/notation.hpp"

namespace sixfold::cube {
namespace {

/// A batch has one position for this many simulations done, so that virtual loss costs little.
constexpr std::uint64_t simulations_per_place = 16;

/// A step that needs no evaluation ends after this many simulations, with an empty batch.
constexpr std::uint64_t longest_step = 512;

constexpr std::uint64_t simulations_for(int depth) {
  std::uint64_t simulations = depth > 1 ? 8 : 1;
  for (; depth > 2; --depth) simulations *= 3;
  return simulations;
}

/// The same for an action throughout one search.
std::uint64_t random_for(std::uint64_t seed, Action action) {
  return split_mix(seed, std::bit_cast<std::uint32_t>(action));
}

TreeSearch::Plan plan_for(const Position& position, const SearchLimits& limits,
                          const EngineOptions& options) {
  const NetworkLevel level = network_level(limits.level);
  const std::uint64_t seed = split_mix(limits.seed) ^ position.hash();
  TreeSearch::Plan plan{.actions = allowed_actions(options.method, position),
                        .examine = options.examine};
  plan.lines = std::clamp<std::size_t>(std::max(limits.top, 1), 1, plan.actions.size());

  std::size_t spare = plan.actions.size() - plan.lines;
  std::erase_if(plan.actions, [&](Action action) {
    const bool missed = spare > 0 && overlooks(level.oversight, action, random_for(~seed, action));
    spare -= missed ? 1 : 0;
    return missed;
  });
  if (plan.examine && std::ranges::count(plan.actions, *plan.examine) == 0) {
    plan.actions.push_back(*plan.examine);
  }
  const float noise = position.profile().mechanisms.convergence ? level.anchor_noise : level.noise;
  plan.noise = [seed, noise](Action action) {
    constexpr int bits = 16;
    const auto random = static_cast<float>(random_for(seed, action) >> (64 - bits));
    return noise * (random / (1 << (bits - 1)) - 1);
  };
  return plan;
}

}  // namespace

// Below the top level, neither a memory nor the size of batches may change the move.
NetworkSearch::NetworkSearch(Position& position, const SearchLimits& limits,
                             const EngineOptions& options, SearchMemory* memory)
    : limits_(limits),
      timer_(limits),
      examine_(options.examine),
      tree_(position, memory != nullptr && limits.level >= max_level ? *memory : own_memory_,
            plan_for(position, limits, options)),
      most_batch_(std::max(limits.level >= max_level ? options.batch : EngineOptions().batch, 1)) {
  const int depth =
      is_one_ply(options.method) ? 1 : std::clamp(limits.depth.value_or(max_depth), 1, max_depth);
  most_simulations_ =
      std::min(simulations_for(depth),
               network_level(limits.level).simulations.value_or(simulations_for(max_depth)));
  while (simulations_for(progress_.depth_asked + 1) <= most_simulations_) ++progress_.depth_asked;
}

std::optional<eval::CubeBatch> NetworkSearch::advance() {
  const std::uint64_t pause = tree_.simulations() + longest_step;
  for (tree_.back_up(); !finished(); tree_.back_up()) {
    const std::uint64_t done = tree_.simulations();
    const std::uint64_t stop = std::min({most_simulations_, simulations_for(progress_.depth + 1),
                                         limits_.nodes.value_or(most_simulations_)});
    const eval::CubeBatch batch = tree_.gather(
        std::min<std::uint64_t>({stop - done, 1 + done / simulations_per_place, most_batch_}));
    if (!batch.positions.empty() || done >= pause) return batch;
  }
  return std::nullopt;
}

bool NetworkSearch::finished() {
  const std::uint64_t done = tree_.simulations();
  if (done == 0) return false;
  if (done == simulations_for(progress_.depth + 1)) {
    ++progress_.depth;
    if (limits_.on_progress) limits_.on_progress(result());
  }
  // The one action still gets a look, for its score.
  const bool forced = tree_.action_count() == 1 && !limits_.depth && progress_.depth > 1;
  if (done >= most_simulations_ || forced || tree_.exhausted()) return true;
  progress_.timed_out = timer_.expired() || (limits_.nodes && done >= *limits_.nodes);
  return progress_.timed_out;
}

SearchLine NetworkSearch::line_of(const TreeSearch::Choice& choice) const {
  using enum TreeSearch::Choice::Status;
  SearchLine line{static_cast<int>(std::lround(choice.lead * point_value)),
                  {action_text(choice.action)}};
  if (choice.status == won) line.score += win_value;
  if (choice.lost) line.score -= win_value;
  for (const Action action : tree_.line_after(choice)) line.actions.push_back(action_text(action));
  for (const Side side : all_sides) line.chances.push_back(choice.outlook.chance(side));
  return line;
}

SearchResult NetworkSearch::result() const {
  SearchResult result = progress_;
  int ceiling = std::numeric_limits<int>::max();
  for (const TreeSearch::Choice& choice : tree_.choices()) {
    if (std::ssize(result.lines) >= std::max(limits_.top, 1) && choice.action != examine_) continue;
    // The order is by the chance to win too, and no line is shown as better than one before it.
    SearchLine& line = result.lines.emplace_back(line_of(choice));
    line.score = ceiling = std::min(line.score, ceiling);
  }
  result.nodes = tree_.simulations();
  result.selective_depth = std::max(tree_.deepest(), 1);
  result.time_ms = timer_.elapsed_ms();
  return result;
}

}  // namespace sixfold::cube
