#include "engine-core/cube/engine/search.hpp"

#include <utility>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/cube/engine/best_reply.hpp"
#include "engine-core/cube/engine/max_n.hpp"
#include "engine-core/eval/cube_network.hpp"

namespace sixfold::cube {
namespace {

// docs/developers/engines.md has the matches behind these two choices.

Method best_method(const Position& position) {
  return position.standing().in_play.size() == 2 ? Method::best_reply : Method::max_n;
}

bool network_helps(const Position& position, const Skill& skill) {
  const Profile& profile = position.profile();
  // It has learnt where the targets of the usual pattern are.
  const bool familiar = profile.pattern == built_in_profiles().front()->pattern;
  if (!familiar || !profile.mechanisms.convergence) return false;
  // It has learnt no race: there it adds little to a search, and misjudges layer turns.
  return position.goal() == no_goal || (skill.depth == 1 && profile.layer_turns == 0);
}

}  // namespace

SearchResult search(Position position, const SearchLimits& limits, const EngineOptions& options) {
  const bool named = options.method == Method::max_n || options.method == Method::best_reply;
  const Method method = named ? options.method : best_method(position);
  const bool one_ply = options.method == Method::greedy || options.method == Method::grab;
  Skill skill = skill_of(one_ply ? max_level : limits.level);
  if (one_ply) skill.depth = 1;

  const auto roll = static_cast<int>(split_mix(limits.seed ^ position.hash()) % 100);
  const bool uses_network = roll < skill.network_percent;
  std::shared_ptr<eval::CubeEvaluator> network;
  if (options.evaluation == Evaluation::network ||
      (options.evaluation == Evaluation::automatic && uses_network &&
       network_helps(position, skill))) {
    network = options.evaluator ? options.evaluator
                                : eval::make_cube_evaluator(eval::built_in_cube_network());
  }

  SearchContext context(std::move(position), limits, skill, network.get(), options.method);
  if (context.next_depth() != 0) {
    method == Method::max_n ? search_max_n(context) : search_best_reply(context);
  }
  return context.result();
}

}  // namespace sixfold::cube
