#include "engine-core/training/cube_self_play.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "engine-core/cube/mcts/features.hpp"
#include "engine-core/cube/mcts/sensible_actions.hpp"
#include "engine-core/training/cube_tables.hpp"

namespace sixfold::training {
namespace {

using cube::all_sides;
using cube::Outlook;
using cube::Side;
using Choice = cube::TreeSearch::Choice;
using Verdict = CubeSelfPlay::Verdict;

/// How much of a label comes from beyond the next round. The rest is from the searches until then.
constexpr float lambda = 0.6F;
constexpr std::size_t memory_bytes = 1 << 20;

/// Of the actions that are searched, these are drawn evenly, and the rest by the policy.
constexpr std::size_t blind_draws = 2;
constexpr float draw_temperature = 1.3F;

// Games vary, so that the network knows what people set up and stumble into. All are in percent.
constexpr int other_goals = 15;
constexpr int resignations = 2;
/// Of games, and then of one side's actions in them.
constexpr int games_with_a_beginner = 10;
constexpr int beginners_slips = 40;
constexpr int slips = 1;
/// The move is drawn from the search's best at this temperature, in points.
constexpr float opening_temperature = 1;
constexpr float later_temperature = 0.2F;
constexpr int opening_rounds = 3;

float gumbel(Random& random) {
  constexpr int steps = 1 << 24;
  return -std::log(-std::log((static_cast<float>(random.below(steps - 1)) + 1) / steps));
}

/// Draws without replacement, and puts the likeliest first.
void draw_actions(std::vector<cube::Edge>& edges, Random& random) {
  constexpr std::size_t by_policy = CubeSample::most_moves - blind_draws;
  constexpr std::size_t within_reach = 64;
  if (edges.size() <= CubeSample::most_moves) return;
  const auto likely = std::span(edges).first(std::min(edges.size(), within_reach));
  for (cube::Edge& edge : likely) edge.prior = edge.logit / draw_temperature + gumbel(random);
  // The policy's own choice always takes part.
  std::ranges::nth_element(likely.subspan(1), likely.begin() + by_policy, std::greater(),
                           &cube::Edge::prior);
  for (std::size_t i = by_policy; i < CubeSample::most_moves; ++i) {
    std::swap(edges[i], edges[i + random.below(edges.size() - i)]);
  }
  edges.resize(CubeSample::most_moves);
  std::ranges::stable_sort(edges, std::greater(), &cube::Edge::logit);
}

cube::Position draw_start(const CubeTable& table, Random& random) {
  cube::Lineup lineup = table.lineup();
  if (random.percent(other_goals) && lineup.goal != cube::no_goal) {
    lineup.goal = random.percent(25) ? cube::no_goal : lineup.goal * (30 + random.below(120)) / 100;
    if (lineup.goal == cube::no_goal) lineup.rounds = cube::min_round_limit + random.below(25);
  }
  return table.start(lineup);
}

CubeSample sample_of(const cube::Position& position, std::span<const Choice> choices,
                     eval::CubeBuffers& buffers) {
  CubeSample sample{};
  std::vector<cube::Action> actions;
  for (const Choice& choice : choices) {
    sample.utilities[actions.size()] = choice.utility;
    actions.push_back(choice.action);
  }
  buffers.clear();
  cube::append_features(position, actions, buffers);
  sample.position = buffers.positions.front();
  std::ranges::copy(buffers.pieces, sample.pieces.begin());
  std::ranges::copy(buffers.moves, sample.moves.begin());

  const cube::Standing& standing = position.standing();
  const cube::SideSet playing = position.teams().among(standing.in_play);
  for (const Side side : all_sides) {
    const Side team = position.teams().of(side);
    sample.points[side - 1] = cube::relative_points(standing, side);
    sample.teams[side - 1] = static_cast<std::int8_t>(playing.contains(team) ? team - 1 : -1);
    sample.in_play |= standing.in_play.contains(side) ? 1U << (side - 1) : 0;
  }
  return sample;
}

/// Temporal differences: a position is worth its search's verdict, plus a fading share of each
/// surprise that followed. What an exploring action gave away is no surprise, and is left out.
void label(std::span<CubeSample> samples, std::span<const Verdict> verdicts, const Outlook& end) {
  Outlook next = end;
  for (std::size_t i = samples.size(); i-- > 0;) {
    CubeSample& sample = samples[i];
    const std::size_t sides = std::popcount(sample.in_play);
    const bool resigned = i + 1 < samples.size() && samples[i + 1].in_play != sample.in_play;
    const float fade = resigned ? 0 : std::pow(lambda, 1 / static_cast<float>(sides));
    Outlook outlook = verdicts[i].best;
    outlook.add(next, fade);
    outlook.add(verdicts[i].played, -fade);
    next = outlook;

    const CubeSample& later = samples[std::min(i + sides, samples.size() - 1)];
    for (const Side side : all_sides) {
      sample.gains[side - 1] = outlook.points(side) - sample.points[side - 1];
      sample.next_gains[side - 1] = later.points[side - 1] - sample.points[side - 1];
      sample.chances[side - 1] = outlook.chance(side);
    }
  }
}

}  // namespace

CubeSelfPlay::CubeSelfPlay(int simulations, std::uint64_t seed)
    : simulations_(simulations),
      random_(seed),
      table_(cube_table_at(random_.below(100))),
      position_(draw_start(cube_tables[table_], random_)),
      beginner_(random_.percent(games_with_a_beginner) ? 1 + random_.below(cube::side_count) : 0),
      resignation_(random_.percent(resignations) ? random_.below(100) : -1),
      memory_(memory_bytes) {}

std::optional<eval::CubeBatch> CubeSelfPlay::advance() {
  if (search_) {
    search_->back_up();
    if (search_->simulations() >= simulations_ || search_->exhausted()) play_move();
  }
  if (position_.over()) return std::nullopt;
  if (!search_) begin_search();
  // The drawn actions go out together, and the deeper simulations one by one.
  return search_->gather(search_->simulations() == 1 ? CubeSample::most_moves : 1);
}

void CubeSelfPlay::begin_search() {
  std::vector<cube::Action> actions;
  cube::list_sensible_actions(position_, actions);
  if (actions.empty()) actions = position_.actions();
  memory_.tree().clear();
  search_.emplace(
      position_, memory_,
      cube::TreeSearch::Plan{.actions = actions,
                             .lines = CubeSample::most_moves,
                             .sample = [this](auto& edges) { draw_actions(edges, random_); }});
}

void CubeSelfPlay::play_move() {
  const std::vector<Choice> choices = search_->choices();
  search_.reset();
  const float temperature =
      position_.standing().round <= opening_rounds ? opening_temperature : later_temperature;
  std::size_t played = 0;
  float highest = std::numeric_limits<float>::lowest();
  for (std::size_t i = 0; i < choices.size() && choices[i].status == choices[0].status; ++i) {
    const float key = choices[i].rank + temperature * gumbel(random_);
    if (key > highest) played = i;
    highest = std::max(highest, key);
  }
  if (random_.percent(position_.turn() == beginner_ ? beginners_slips : slips)) {
    played = random_.below(choices.size());
  }

  samples_.push_back(sample_of(position_, choices, buffers_));
  samples_.back().table = table_;
  verdicts_.push_back({choices.front().outlook, choices[played].outlook});
  position_.play(choices[played].action);
  const bool goes_on = !position_.over() && position_.standing().in_play.size() > 3;
  if (goes_on && std::ssize(samples_) == resignation_) position_.eliminate(position_.turn());
}

std::vector<CubeSample> CubeSelfPlay::labelled_samples() const {
  std::vector<CubeSample> samples = samples_;
  label(samples, verdicts_, cube::final_outlook(position_));
  return samples;
}

}  // namespace sixfold::training
