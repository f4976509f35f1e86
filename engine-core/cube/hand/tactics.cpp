#include "engine-core/cube/hand/tactics.hpp"

#include <algorithm>
#include <functional>

#include "engine-core/cube/hand/hand_terms.hpp"
#include "engine-core/cube/movegen.hpp"
#include "engine-core/cube/retreat.hpp"

namespace sixfold::cube {
namespace {

// How likely a threat is to be carried out. A side can take only one piece, and save only one.
constexpr float best_capture_chance = 0.8F;    ///< The taker moves before the owner.
constexpr float other_capture_chance = 0.25F;  ///< It does, and has something better to take.
constexpr float worst_danger_chance = 0.08F;   ///< The owner moves first.
constexpr float other_danger_chance = 0.35F;   ///< It does, and has something better to save.
/// Those who move before the mated side may free it.
constexpr float mate_chance = 0.8F;
constexpr float check_cost = 20;
constexpr float retreat_cost = 150;  ///< A turn is lost.

}  // namespace

Tactics::Tactics(Position& position, const UtilityWeights& utility_weights, int sight)
    : position_(position),
      board_(position.board()),
      utility_weights_(utility_weights),
      sight_(sight) {
  for (const Side side : all_sides) teams_[side] = Attackers::of(position.teams().members(side));
}

void Tactics::prepare(const HandEvaluation& hand, float outlook) {
  mover_ = position_.turn();
  hand_ = hand;
  outlook_ = outlook;
  lifted_ = no_cell;
  map_.fill(board_, sight_);
  find_threats();
  find_kings();
}

bool Tactics::add_outcome(Action action, Values& values) {
  if (!action.moves_piece()) {
    values.add(standing_threats(no_cell, no_cell));
    return false;
  }
  if (action.from() != lifted_) {
    lifted_ = action.from();
    after_lifting_ = standing_threats(lifted_, no_cell);
    const auto threat = std::ranges::find(threats_, lifted_, &Threat::target);
    const bool pursued = threat != threats_.end() && slides(threat->exchange.attacker);
    pursuer_ = pursued ? threat->attacker : no_cell;
  }
  values.add(board_.top(action.to()) ? standing_threats(lifted_, action.to()) : after_lifting_);
  const bool promoted = action.kind() == Action::Kind::promotion;
  const PieceType type = promoted ? action.type() : board_.top(lifted_).type();
  if (type == king) return false;
  add_risk(action, type, values);
  return add_checks(action, type, values);
}

float Tactics::points(PieceType type) const {
  return static_cast<float>(point_value * position_.profile().points[type]);
}

/// What a side would lose with a piece on this cell, if it had so many in the core.
float Tactics::loss(Side owner, PieceType type, Cell cell, int in_core_now) const {
  const float value = outlook_ * static_cast<float>(material[type]);
  const Lineup& lineup = position_.lineup();
  if (lineup.core_points == 0 || !in_core(cell)) return value;
  return value + core_bonus(lineup, in_core_now, hand_.turns[owner]) -
         core_bonus(lineup, in_core_now - 1, hand_.turns[owner]);
}

Tactics::Exchange Tactics::best_exchange(Side owner, PieceType victim, float loss, Attackers rivals,
                                         bool defended) const {
  Exchange best;
  for (Attackers left = rivals; left; left = left.without(left.first_side())) {
    const Side taker = left.first_side();
    if (hand_.turns[taker] == 0) continue;
    const PieceType attacker = rivals.cheapest(taker);
    const Attackers others = rivals.without(teams_[taker]);
    const Side third = others ? others.first_side() : 0;
    const Side guard = defended ? owner : third;
    if (guard != 0 && attacker == king) continue;
    const Values& weights = utility_weights_[taker];
    float gain = points(victim) - weights[owner] * loss;
    if (guard != 0) {
      gain += weights[guard] * points(attacker) - outlook_ * static_cast<float>(material[attacker]);
    }
    if (gain > best.gain) best = {owner, victim, taker, attacker, guard, loss, gain};
  }
  return best;
}

void Tactics::add(const Exchange& exchange, float chance, Values& values) const {
  values[exchange.taker] += chance * points(exchange.victim);
  values[exchange.owner] -= chance * exchange.loss;
  if (exchange.guard == 0) return;
  values[exchange.guard] += chance * points(exchange.attacker);
  values[exchange.taker] -= chance * outlook_ * static_cast<float>(material[exchange.attacker]);
}

void Tactics::add_mate(Side loser, Side winner, float chance, Values& values) const {
  values[loser] -=
      chance * (board_.mechanisms().retreat ? retreat_cost : elimination_cost + hand_.terms[loser]);
  values[winner] += chance * static_cast<float>(point_value * position_.profile().mate_points);
}

void Tactics::find_threats() {
  threats_.clear();
  // What holds for a commander's own army holds for its images.
  const bool linked = board_.mechanisms().linked_armies;
  const CellSet armies = linked ? board_.army(1) | board_.army(2) : board_.occupied();
  (armies & ~board_.all(king)).for_each([&](Cell target) {
    const Piece piece = board_.top(target);
    const Attackers rivals = map_[target].without(teams_[piece.side()]);
    if (!rivals) return;
    const Exchange exchange =
        best_exchange(piece.side(), piece.type(),
                      loss(piece.side(), piece.type(), target, hand_.scoring[piece.side()]), rivals,
                      static_cast<bool>(map_[target].among(teams_[piece.side()])));
    if (exchange.taker == 0) return;
    Threat threat{exchange, target, no_cell};
    (board_.friends(exchange.taker) & board_.all(exchange.attacker)).for_each([&](Cell from) {
      if (commander(from) == exchange.taker && board_.attacks(from, target)) threat.attacker = from;
    });
    const auto place = std::ranges::upper_bound(threats_, exchange.gain, std::greater(),
                                                [](const Threat& t) { return t.exchange.gain; });
    threats_.insert(place, threat);
  });
}

void Tactics::find_kings() {
  kings_.clear();
  for (const Side side : all_sides) {
    if (position_.teams().together(side, mover_) || !position_.standing().in_play.contains(side))
      continue;
    King& found = kings_.emplace_back(side, board_.king_cell(side));
    if (map_[found.cell].without(teams_[side]) && cornered(side)) {
      found.mating_piece = king_safety(board_, side).checker;
    }
  }
}

/// Whether a side that is waiting would be mated if its turn came now.
bool Tactics::cornered(Side side) const {
  const Standing& standing = position_.standing();
  const int round = standing.round + (side < standing.turn ? 1 : 0);
  if (round <= position_.profile().reprieve_rounds && standing.in_play.size() > 2) return false;
  return is_cornered(board_, side);
}

/// The threats that remain when the pieces on two cells have gone.
Values Tactics::standing_threats(Cell left, Cell reached) const {
  const bool linked = board_.mechanisms().linked_armies;
  const auto emptied = [&](Cell cell) { return cell == left || cell == reached; };
  const auto gone = [&](Cell cell) {
    return emptied(cell) || (linked && (emptied(carried(cell, 2)) || emptied(carried(cell, 4))));
  };
  const auto wait = [&](Side side) { return (side - mover_ + side_count - 1) % side_count; };

  Values values;
  SideSet taking;
  SideSet saving;
  for (const auto& [exchange, target, attacker] : threats_) {
    if (gone(target) || gone(attacker)) continue;
    if (wait(exchange.taker) < wait(exchange.owner)) {
      add(exchange, taking.contains(exchange.taker) ? other_capture_chance : best_capture_chance,
          values);
      taking.insert(exchange.taker);
    } else {
      add(exchange, saving.contains(exchange.owner) ? other_danger_chance : worst_danger_chance,
          values);
      saving.insert(exchange.owner);
    }
  }
  for (const King& target : kings_) {
    if (target.mating_piece == no_cell || gone(target.mating_piece)) continue;
    add_mate(target.side, commander(target.mating_piece), mate_chance, values);
  }
  return values;
}

/// The moved piece may be taken where it lands.
void Tactics::add_risk(Action move, PieceType type, Values& values) const {
  Attackers attackers = map_[move.to()];
  if (pursuer_ != no_cell && pursuer_ != move.to() && board_.aims_at(pursuer_, move.to()) &&
      board_.tables().towards(pursuer_, move.to()) == board_.tables().towards(pursuer_, lifted_)) {
    attackers.add({commander(pursuer_), board_.top(pursuer_).type()});
  }
  const Attackers rivals = attackers.without(teams_[mover_]);
  if (!rivals) return;
  // The piece itself is among the attackers, unless it is a pawn that steps.
  const bool steps = board_.top(lifted_).type() == pawn && !board_.top(move.to());
  const bool defended = (steps ? attackers.has(mover_) : attackers.has_two(mover_)) ||
                        attackers.among(teams_[mover_]).without(mover_);
  const int in_core_then = hand_.scoring[mover_] + (in_core(lifted_) ? 0 : 1);
  const Exchange exchange =
      best_exchange(mover_, type, loss(mover_, type, move.to(), in_core_then), rivals, defended);
  if (exchange.taker != 0) add(exchange, best_capture_chance, values);
}

bool Tactics::add_checks(Action move, PieceType type, Values& values) {
  const int stride = board_.mechanisms().army_stride();
  bool any = false;
  for (King& target : kings_) {
    Vicinity hits = 0;
    bool checks = false;
    Cell to = move.to();
    for (Side army = mover_; army < mover_ + side_count; army += stride, to = carried(to, 2)) {
      const Vicinity reach = board_.tables().reach(Piece(army, type), to, target.cell);
      hits |= reach;
      if ((reach & vicinity_centre) == 0) continue;
      checks = checks || !slides(type) || board_.clear_between(to, target.cell);
    }
    if (!checks) continue;
    any = true;
    values[target.side] -= check_cost;
    if (target.mating_piece != no_cell) {
      // The points go to the last side to give check.
      add_mate(target.side, commander(target.mating_piece), -mate_chance, values);
      add_mate(target.side, mover_, mate_chance, values);
    } else if (may_mate(target, move, hits)) {
      position_.play(move);
      if (!position_.standing().in_play.contains(target.side) ||
          (position_.turn() == target.side && position_.must_retreat())) {
        add_mate(target.side, mover_, 1, values);
      } else if (!position_.over() && cornered(target.side)) {
        add_mate(target.side, mover_, mate_chance, values);
      }
      position_.undo();
    }
  }
  return any;
}

/// A quick test that spares playing nearly all checks. `hits` is what the moved piece aims at.
bool Tactics::may_mate(King& target, Action move, Vicinity hits) {
  if (!target.escapes) {
    target.escapes = 0;
    for_each_bit(unguarded(board_, target.side).king_steps, [&](int index) {
      const Cell cell = target.cell + vicinity_offsets[index];
      if (!map_[cell].without(teams_[target.side])) *target.escapes |= 1U << index;
    });
  }
  if ((*target.escapes & ~hits) != 0) return false;
  const Attackers attackers = map_[move.to()];
  if (!attackers.has(target.side)) return true;
  const bool stepping_pawn = board_.top(lifted_).type() == pawn && attackers.has(mover_);
  return attackers.cheapest(target.side) == king &&
         (attackers.has_two(mover_) || stepping_pawn ||
          attackers.without(mover_).without(target.side));
}

}  // namespace sixfold::cube
