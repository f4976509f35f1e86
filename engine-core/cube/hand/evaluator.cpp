#include "engine-core/cube/hand/evaluator.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine-core/cube/hand/hand_terms.hpp"
#include "engine-core/cube/hand/layer_turns.hpp"
#include "engine-core/cube/movegen.hpp"
#include "engine-core/cube/retreat.hpp"

namespace sixfold::cube {
namespace {

/// A lead counts up to this many points, which keeps it below the value of a place.
constexpr int largest_lead = 5000;

constexpr float assembly_value = 20000;
constexpr float first_place_value = 1000;

/// A rival this far behind the best of them counts for 40% as much: at the end, and more for each
/// unit of outlook.
constexpr float final_spread = 400;
constexpr float spread_per_outlook = 2000;
/// Even a rival that is far behind counts for this much, where the best counts for 1 more.
constexpr float least_rival_weight = 0.15F;

constexpr bool is_anchor(Input input) {
  return input.row >= row::anchor && input.row < row::reserve;
}

}  // namespace

Evaluator::Evaluator(Position& position, int sight, Threats threats)
    : position_(position), threats_(threats), origin_(position.standing().points[position.turn()]) {
  constexpr std::size_t usual_inputs = 160;
  parent_.reserve(usual_inputs);
  actions_.reserve(usual_most_actions);
  set_utility_weights();
  const Mechanisms& mechanisms = position.profile().mechanisms;
  if (sight > 0 && mechanisms.has_check() && !mechanisms.solitaire) {
    tactics_.emplace(position, utility_weights_, sight);
  }
}

/// To win, a side must pass the best of its rivals, so those ahead weigh most.
void Evaluator::set_utility_weights() {
  const Teams& teams = position_.teams();
  const Values own = values();
  Values now;
  for (const Side side : all_sides) now[teams.of(side)] += own[side];
  const SideSet in_play = teams.among(position_.standing().in_play);
  const float spread = final_spread + spread_per_outlook * hand_.outlooks[position_.turn()];
  for (const Side side : all_sides) {
    SideSet rivals = in_play;
    rivals.erase(teams.of(side));
    float best = std::numeric_limits<float>::lowest();
    for (const Side rival : all_sides) {
      if (rivals.contains(rival)) best = std::max(best, now[rival]);
    }
    Values rival_weights;
    float total = 0;
    for (const Side rival : all_sides) {
      if (!rivals.contains(rival)) continue;
      // Near exp(-gap / spread), in operations that round alike everywhere.
      const float root = 1 / (1 + (best - now[rival]) / (4 * spread));
      rival_weights[rival] = least_rival_weight + root * root * root * root;
      total += rival_weights[rival];
    }
    const float share = total > 0 ? -1 / total : 0;
    for (const Side other : all_sides) {
      utility_weights_[side][other] =
          teams.together(side, other) ? 1 : share * rival_weights[teams.of(other)];
    }
  }
}

Values Evaluator::earned() const {
  const Standing& standing = position_.standing();
  const SideSet in_play = position_.teams().among(standing.in_play);
  Values values;
  for (const Side side : all_sides) {
    const int lead = std::clamp(standing.points[side] - origin_, -largest_lead, largest_lead);
    values[side] = static_cast<float>(point_value * lead);
    if (standing.fall[side] != 0 && !in_play.contains(position_.teams().of(side)))
      values[side] -= elimination_cost;
  }
  if (standing.ending == Ending::assembly) values[standing.turn] += assembly_value;
  return values;
}

Values Evaluator::values() {
  Values values = earned();
  if (position_.over()) {
    const PerSide<int> places = position_.places();
    const auto firsts = static_cast<float>(std::ranges::count(places.values, 1));
    for (const Side side : all_sides) {
      if (places[side] == 1) values[side] += first_place_value / firsts;
    }
    return values;
  }
  evaluate_parent(position_.turn(), false);
  values.add(hand_.terms);
  return values;
}

std::span<const Child> Evaluator::children(Breadth breadth) {
  const Side mover = position_.turn();
  const Side next = position_.standing().in_play.next_after(mover);
  const Profile& profile = position_.profile();
  evaluate_parent(next, next <= mover);
  position_.list_actions(actions_);
  if (breadth == Breadth::few_layer_turns)
    thin_layer_turns(position_, utility_weights_[mover], actions_);
  if (tactics_) tactics_->prepare(hand_, hand_.outlooks[next]);

  Values common = earned();
  common.add(hand_.terms);
  common[mover] += static_cast<float>(point_value * position_.income(mover));
  if (position_.must_retreat()) {
    common[last_checker(position_.board(), mover)] +=
        static_cast<float>(point_value * profile.mate_points);
  }
  children_.resize(actions_.size());
  for (std::size_t i = 0; i < actions_.size(); ++i) {
    Child& child = children_[i];
    child = {common, actions_[i]};
    changes_.clear();
    append_changes(position_, child.action, changes_);
    add_changes(changes_, next, child.values);
    if (position_.lineup().core_points > 0 && child.action.moves_piece())
      add_core_changes(child.action, child.values);
    const bool turns_layer = child.action.kind() == Action::Kind::layer_turn;
    const int points = turns_layer ? -profile.layer_turn_cost : position_.prize(child.action);
    child.values[mover] += static_cast<float>(point_value * points);
    child.tactical = profile.mechanisms.has_check() && position_.victim(child.action);
    if (profile.mechanisms.solitaire) {
      child.values[mover] += hand_.outlooks[mover] * pursuit_bonus(position_, child.action);
    }
    if (tactics_ && tactics_->add_outcome(child.action, child.values)) child.tactical = true;
    child.score = utility_weights_[mover].dot(child.values);
  }
  return children_;
}

/// Evaluates the present pieces as the parent of positions in which it is this side's turn.
void Evaluator::evaluate_parent(Side turn, bool next_round) {
  const Profile& profile = position_.profile();
  const float rounds = rounds_left(position_) - (next_round ? 1.0F : 0);
  parent_.clear();
  append_inputs(position_, parent_);

  auto& [terms, turns, outlooks, scoring] = hand_;
  PerSide<int> sums;
  scoring = {};
  for (const Input input : parent_) {
    sums.values[input.owner] += input.count * row_values[input.row];
    scoring.values[input.owner] += is_anchor(input) ? 1 : 0;
  }
  for (const Side side : all_sides) {
    const bool playing = position_.standing().in_play.contains(side);
    turns[side] = playing ? std::max(0.0F, rounds - (side < turn ? 1.0F : 0)) : 0;
    outlooks[side] = outlook(position_, turns[side]);
    terms[side] = outlooks[side] * static_cast<float>(sums[side]);
    if (position_.lineup().core_points > 0) {
      scoring[side] = count_in_core(position_.board(), side);
      terms[side] += core_bonus(position_.lineup(), scoring[side], turns[side]);
    } else if (threats_ == Threats::estimated && profile.mechanisms.convergence &&
               outlooks[side] > 0) {
      terms[side] += assembly_bonus(profile, scoring[side]);
    }
  }
}

void Evaluator::add_changes(std::span<const Input> changes, Side next, Values& values) const {
  const Values& outlooks = hand_.outlooks;
  PerSide<int> gained;
  for (const Input change : changes) {
    const Side side = change.owner + 1;
    values[side] += outlooks[side] * static_cast<float>(change.count * row_values[change.row]);
    if (!is_anchor(change)) continue;
    if (side == position_.turn()) values[side] += static_cast<float>(point_value * change.count);
    const int before = hand_.scoring[side] + gained[side];
    gained[side] += change.count;
    if (threats_ == Threats::searched || outlooks[side] == 0) continue;
    values[side] += assembly_bonus(position_.profile(), before + change.count) -
                    assembly_bonus(position_.profile(), before);
  }
  const int needed = position_.profile().anchors_to_win;
  if (threats_ == Threats::searched && needed > 0 && outlooks[next] > 0 &&
      hand_.scoring[next] + gained[next] >= needed) {
    values[next] += assembly_value;
  }
}

void Evaluator::add_core_changes(Action move, Values& values) const {
  const Lineup& lineup = position_.lineup();
  const auto add = [&](Side side, int change) {
    const int before = hand_.scoring[side];
    values[side] += core_bonus(lineup, before + change, hand_.turns[side]) -
                    core_bonus(lineup, before, hand_.turns[side]);
    if (side != position_.turn()) return;
    values[side] +=
        static_cast<float>(point_value * (std::min(before + change, lineup.core_points) -
                                          std::min(before, lineup.core_points)));
  };
  const bool arrives = in_core(move.to());
  if (arrives != in_core(move.from())) add(position_.turn(), arrives ? 1 : -1);
  if (const Piece victim = position_.board().top(move.to()); victim && arrives) {
    add(position_.profile().mechanisms.commander(victim.side()), -1);
  }
}

}  // namespace sixfold::cube
