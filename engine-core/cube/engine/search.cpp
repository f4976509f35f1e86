#include "engine-core/cube/engine/search.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/cube/engine/baselines.hpp"
#include "engine-core/cube/engine/levels.hpp"
#include "engine-core/cube/engine/network_search.hpp"
#include "engine-core/cube/hand/best_reply.hpp"
#include "engine-core/cube/hand/max_n.hpp"
#include "engine-core/cube/notation.hpp"
#include "engine-core/eval/cube_network.hpp"

namespace sixfold::cube {
namespace {

SearchResult search_among(Position position, std::span<const Action> allowed,
                          const SearchLimits& limits, Method asked) {
  // docs/benchmarks.md has the matches behind this choice.
  const bool best_reply = asked == Method::best_reply ||
                          (asked != Method::max_n && position.standing().in_play.size() == 2);
  Skill skill = skill_of(is_one_ply(asked) ? max_level : limits.level);
  if (is_one_ply(asked)) skill.depth = 1;

  SearchContext context(std::move(position), limits, skill, allowed, asked != Method::best_reply);
  if (context.next_depth() != 0) best_reply ? search_best_reply(context) : search_max_n(context);
  return context.result();
}

/// An action to examine gets a second search, with half the nodes, of it and the best alone.
SearchResult search_by_hand(const Position& position, const SearchLimits& limits, Method asked,
                            std::optional<Action> examine) {
  SearchResult found = search_among(position, allowed_actions(asked, position), limits, asked);
  const auto first_action = [](const SearchLine& line) { return line.actions.front(); };
  if (!examine || std::ranges::count(found.lines, action_text(*examine), first_action) > 0) {
    return found;
  }

  const SearchLine best = found.lines.front();
  std::vector<Action> pair = position.actions();
  std::erase_if(pair, [&](Action action) {
    return action != examine && action_text(action) != best.actions.front();
  });
  SearchLimits again = limits;
  again.nodes = limits.nodes.transform([](std::uint64_t nodes) { return nodes / 2 + 1; });
  again.top = 2;
  again.on_progress = nullptr;
  const SearchResult compared = search_among(position, pair, again, asked);
  const bool worse = compared.lines[0].actions.front() == best.actions.front();
  SearchLine& line = found.lines.emplace_back(compared.lines[worse ? 1 : 0]);
  line.score = best.score - (worse ? compared.lines[0].score - line.score : 0);
  found.nodes += compared.nodes;
  return found;
}

}  // namespace

bool network_knows(const Profile& profile) {
  const SharedProfile base = find_profile(profile.base);
  if (!base || base->mechanisms.solitaire) return false;
  if (!base->mechanisms.convergence && !base->mechanisms.retreat) return false;
  Profile renamed = profile;
  renamed.id = base->id;
  renamed.title = base->title;
  renamed.lineups = base->lineups;
  return renamed == *base && std::ranges::equal(profile.lineups, base->lineups, {},
                                                &Lineup::core_points, &Lineup::core_points);
}

bool uses_network(const Position& position, int level, const EngineOptions& options) {
  if (options.evaluation != Evaluation::automatic) return options.evaluation == Evaluation::network;
  return level >= first_network_level && options.method != Method::best_reply &&
         !is_one_ply(options.method) && network_knows(position.profile());
}

struct Search::State {
  Position position;
  SearchLimits limits;
  Method method;
  std::optional<Action> examine;
  std::optional<NetworkSearch> by_network;
  SearchResult by_hand;
};

Search::Search(Position position, SearchLimits limits, const EngineOptions& options,
               SearchMemory* memory)
    : state_(std::make_unique<State>(std::move(position), std::move(limits), options.method,
                                     options.examine)) {
  if (uses_network(state_->position, state_->limits.level, options)) {
    state_->by_network.emplace(state_->position, state_->limits, options, memory);
  }
}

Search::~Search() = default;

std::optional<eval::CubeBatch> Search::advance() {
  if (state_->by_network) return state_->by_network->advance();
  state_->by_hand =
      search_by_hand(state_->position, state_->limits, state_->method, state_->examine);
  return std::nullopt;
}

SearchResult Search::result() const {
  return state_->by_network ? state_->by_network->result() : state_->by_hand;
}

SearchResult search(Position position, const SearchLimits& limits, const EngineOptions& options,
                    SearchMemory* memory) {
  Search task(std::move(position), limits, options, memory);
  while (const auto batch = task.advance()) {
    options.evaluator ? options.evaluator->evaluate(*batch)
                      : eval::evaluate_simd(*eval::built_in_cube_network(), *batch);
  }
  return task.result();
}

}  // namespace sixfold::cube
