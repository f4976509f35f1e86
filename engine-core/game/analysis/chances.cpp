#include "engine-core/game/analysis/chances.hpp"

#include <algorithm>
#include <cmath>

#include <boost/json/serialize.hpp>

#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/cube/engine/search.hpp"
#include "engine-core/cube/hand/hand_terms.hpp"
#include "engine-core/eval/cube_network.hpp"
#include "engine-core/game/analysis/chances_json.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::analysis {
namespace {

constexpr std::uint64_t chess_chance_nodes = 3000;
constexpr std::uint64_t cube_chance_nodes = 64;

/// The lead in chess, in hundredths of a pawn, at which the chance is 88%.
constexpr double clear_lead = 550;

/// In the cube, the lead that multiplies a team's odds by e, in hundredths of a point: this in the
/// last round, and as much again times the root of the rounds after it, up to `longest_outlook`.
constexpr double last_spread = 200;
constexpr double longest_outlook = 60;

std::vector<float> chess_chances(game::Side turn, const SearchLine& line) {
  const double lead = line.mate ? (*line.mate > 0 ? 1 : -1) : std::tanh(line.score / clear_lead);
  const double white = (1 + (turn == 1 ? lead : -lead)) / 2;
  return {static_cast<float>(white), static_cast<float>(1 - white)};
}

/// The score that a side's best action has at first sight, if the sides before it pass.
std::optional<int> first_sight(cube::Position position, cube::Side side) {
  position.skip_to(side);
  if (position.over() || position.turn() != side) return std::nullopt;
  return cube::search(std::move(position), {.depth = 1}, {.evaluation = cube::Evaluation::hand})
      .lines.front()
      .score;
}

/// A softmax of the teams' leads, for a search that scores the side to move alone.
std::vector<float> guessed_chances(const cube::Position& position, int score) {
  const cube::Teams& teams = position.teams();
  const cube::SideSet in_play = position.standing().in_play;
  cube::PerSide<std::optional<double>> leads;
  leads[teams.of(position.turn())] = score;
  double highest = score;
  for (const cube::Side side : cube::all_sides) {
    auto& lead = leads[teams.of(side)];
    if (lead || !in_play.contains(side)) continue;
    // If the game ends before its turn, the mover's score says most of what there is to say.
    lead = first_sight(position, side).value_or(-score);
    highest = std::max(highest, *lead);
  }

  const double outlook = std::clamp(cube::rounds_left(position) - 1.0, 0.0, longest_outlook);
  const double spread = last_spread * (1 + std::sqrt(outlook));
  cube::PerSide<double> weights;
  double total = 0;
  for (const cube::Side team : cube::all_sides) {
    if (leads[team]) weights[team] = std::exp((*leads[team] - highest) / spread);
    total += weights[team];
  }
  std::vector<float> chances;
  chances.reserve(cube::side_count);
  for (const cube::Side side : cube::all_sides) {
    chances.push_back(static_cast<float>(weights[teams.of(side)] / total));
  }
  return chances;
}

}  // namespace

bool uses_cube_network(const game::Game& game) {
  return game.setup().rules.family == game::Family::cube &&
         cube::uses_network(game::cube_position(game), max_level);
}

bool is_calibrated(const game::Game& game) {
  if (!uses_cube_network(game)) return false;
  const game::Setup& setup = game.setup();
  const auto is_like = [&](const game::Lineup& usual) {
    if (usual.sides != setup.sides) return false;
    if (usual.goal == game::Setup::no_goal) {
      return setup.goal == usual.goal && setup.rounds == usual.rounds;
    }
    const int twice_goal = 2 * setup.goal.value_or(game::Setup::no_goal);
    return twice_goal >= usual.goal && twice_goal <= 3 * usual.goal;
  };
  return std::ranges::any_of(game::find_rules(setup.rules.profile->base)->lineups, is_like);
}

Chances final_chances(const game::Game& game) {
  const std::vector<int> places = game.outcome()->places;
  const auto winners = std::ranges::count_if(game::teams_of(game.setup().sides), [&](auto& team) {
    return places[team.front() - 1] == 1;
  });
  Chances chances{.calibrated = is_calibrated(game)};
  for (const int place : places) {
    chances.sides.push_back(place == 1 ? 1 / static_cast<float>(winners) : 0);
  }
  return chances;
}

Chances chances_after(const game::Game& game, const SearchLine& line) {
  if (game.setup().rules.family == game::Family::chess) return {chess_chances(game.turn(), line)};
  if (line.chances.empty()) return {guessed_chances(game::cube_position(game), line.score)};
  return {line.chances, is_calibrated(game)};
}

ChanceSearch::ChanceSearch(const game::Game& game, chess::Evaluation chess)
    : game_(game), chess_(chess) {}
ChanceSearch::~ChanceSearch() = default;

std::optional<eval::CubeBatch> ChanceSearch::advance() {
  if (game_.outcome()) {
    chances_ = final_chances(game_);
  } else if (game_.setup().rules.family == game::Family::chess) {
    const SearchResult found =
        chess::Engine({.hash_mb = 1, .evaluation = chess_})
            .search(game::chess_history(game_), {.nodes = chess_chance_nodes});
    chances_ = chances_after(game_, found.lines.front());
  } else {
    if (!cube_) {
      const std::uint64_t nodes =
          cube_chance_nodes * (uses_cube_network(game_) ? 1 : hand_nodes_per_evaluation);
      cube_ =
          std::make_unique<cube::Search>(game::cube_position(game_), SearchLimits{.nodes = nodes});
    }
    if (auto batch = cube_->advance()) return batch;
    chances_ = chances_after(game_, cube_->result().lines.front());
    cube_.reset();
  }
  return std::nullopt;
}

Chances win_chances(const game::Game& game, chess::Evaluation chess) {
  ChanceSearch search(game, chess);
  while (const auto batch = search.advance()) {
    evaluate_simd(*eval::built_in_cube_network(), *batch);
  }
  return search.chances();
}

std::string to_json(const Chances& chances) {
  return boost::json::serialize(
      boost::json::object{{"chances", sides_json(chances)}, {"calibrated", chances.calibrated}});
}

}  // namespace sixfold::analysis
