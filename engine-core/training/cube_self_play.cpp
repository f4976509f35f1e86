#include "engine-core/training/cube_self_play.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/cube/engine/evaluator.hpp"
#include "engine-core/cube/engine/skill.hpp"

namespace sixfold::training {
namespace {

using cube::Child;
using cube::Evaluator;
using cube::Values;

/// One action in this many is random, so that the network also learns what is bad.
constexpr int random_action_odds = 25;
/// Of the other positions one in this many is kept, since neighbours are much alike.
constexpr int keeping_odds = 6;
constexpr float largest_error = 30;
/// A label looks about this many rounds ahead.
constexpr float rounds_ahead = 5;

struct Step {
  Values estimate;                   ///< Of the position after the best action.
  float nearness = 0;                ///< The weight of that estimate in the label before it.
  std::optional<CubeSample> sample;  ///< Its labels start as minus the hand-written terms.
};

/// The evaluator counts points from those of the side to move.
Values counted_from_zero(Values values, int origin) {
  for (const cube::Side side : cube::all_sides) {
    values[side] += static_cast<float>(cube::point_value * origin);
  }
  return values;
}

std::optional<CubeSample> sample_of(const eval::CubeBatch& batch, std::size_t child) {
  const std::size_t begin = child == 0 ? 0 : batch.ends[child - 1];
  const auto changes = batch.changes.subspan(begin, batch.ends[child] - begin);
  std::vector<eval::CubeInput> inputs;
  for (const auto part : {batch.parent, changes}) {
    for (const auto [row, owner, count] : part) {
      if (count > 0) inputs.insert(inputs.end(), count, {row, owner});
    }
  }
  for (const auto [row, owner, count] : changes) {
    if (count < 0) inputs.erase(std::ranges::find(inputs, eval::CubeInput{row, owner}));
  }
  if (inputs.size() > CubeSample::most_inputs) return std::nullopt;

  CubeSample sample{.head = static_cast<std::uint16_t>(batch.head)};
  std::ranges::stable_sort(inputs, {}, &eval::CubeInput::owner);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    sample.rows[i] = inputs[i].row;
    ++sample.counts[inputs[i].owner];
  }
  return sample;
}

class Game {
 public:
  Game(cube::Position position, eval::CubeEvaluator* network, std::uint64_t seed)
      : position_(std::move(position)), network_(network), random_(seed) {}

  std::vector<CubeSample> play() {
    std::vector<Step> steps;
    while (!position_.over()) steps.push_back(step());

    std::vector<CubeSample> samples;
    Values future = result_;
    for (Step& step : std::views::reverse(steps)) {
      if (step.sample) {
        for (const cube::Side side : cube::all_sides) step.sample->labels[side - 1] += future[side];
        samples.push_back(*step.sample);
      }
      Values blend;
      blend.add(step.estimate, step.nearness);
      blend.add(future, 1 - step.nearness);
      future = blend;
    }
    return samples;
  }

 private:
  std::uint64_t random(std::uint64_t bound) {
    random_ = split_mix(random_);
    return random_ % bound;
  }

  std::size_t choose(std::span<const Child> children) {
    constexpr int grades = 1024;
    const float grade = 2 * largest_error * cube::score_scale(position_) / grades;
    std::size_t best = 0;
    float highest = 0;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const float score = children[i].score + grade * static_cast<float>(random(grades));
      if (i > 0 && score <= highest) continue;
      best = i;
      highest = score;
    }
    return best;
  }

  Step step() {
    const int origin = position_.standing().points[position_.turn()];
    Evaluator evaluator(position_, network_, Evaluator::full_sight, Evaluator::Threats::estimated);
    const auto children = evaluator.children(Evaluator::Breadth::few_layer_turns);
    const std::size_t best = choose(children);
    const bool at_random = random(random_action_odds) == 0;
    const std::size_t chosen = at_random ? random(children.size()) : best;

    // What follows a random action says nothing of the play before it.
    const auto sides = static_cast<float>(position_.standing().in_play.size());
    Step step{.estimate = counted_from_zero(children[best].values, origin),
              .nearness = at_random ? 1 : 1 / (rounds_ahead * sides)};
    if (at_random || random(keeping_odds) == 0) step.sample = sample_of(evaluator.batch(), chosen);
    if (step.sample) {
      const Values estimate = counted_from_zero(children[chosen].values, origin);
      for (int i = 0; i < cube::side_count; ++i) {
        const float outlook = evaluator.outlooks()[i + 1];
        const int score = network_ == nullptr ? 0 : evaluator.network_scores()[chosen][i];
        step.sample->outlooks[i] = outlook;
        step.sample->labels[i] = outlook * static_cast<float>(score) - estimate[i + 1];
      }
    }
    position_.play(children[chosen].action);
    result_ = counted_from_zero(evaluator.earned(), origin);
    return step;
  }

  cube::Position position_;
  eval::CubeEvaluator* network_;
  std::uint64_t random_;
  Values result_;
};

}  // namespace

std::vector<eval::CubeInput> CubeSample::inputs() const {
  std::vector<eval::CubeInput> all;
  for (std::uint8_t owner = 0; owner < eval::cube_sides; ++owner) {
    for (int i = 0; i < counts[owner]; ++i) all.push_back({rows.at(all.size()), owner});
  }
  return all;
}

std::vector<CubeSample> play_cube_game(cube::Position position, eval::CubeEvaluator* network,
                                       std::uint64_t seed) {
  return Game(std::move(position), network, seed).play();
}

}  // namespace sixfold::training
