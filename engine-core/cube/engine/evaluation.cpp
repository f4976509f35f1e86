#include "sixfold/cube/engine/evaluation.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "sixfold/cube/movegen.hpp"

namespace sixfold::cube {
namespace {

/// What a piece can be expected to earn: a little less than its capture scores in Classic.
constexpr std::array<int, piece_type_count> material = {80, 240, 560, 320, 800, 0};
constexpr int pawn_advance_bonus = 4;  ///< For each step towards promotion.
constexpr int centre_bonus = 10;       ///< For an officer in the middle 64 cells.

/// Pieces and anchors pay in rounds to come, and so fade once fewer than this many are left.
constexpr int horizon_rounds = 8;

/// What an anchor can be expected to score in a round. A target on the core's edge is a neighbour's
/// too, and one on its corner two neighbours', so an anchor there is soon covered.
constexpr std::array<int, slot_count> anchor_yields = {35, 60,  60,  35,  //
                                                       60, 100, 100, 60,  //
                                                       60, 100, 100, 60,  //
                                                       35, 60,  60,  35};

constexpr int assembly_bonus = 2000;  ///< For enough anchors to win, if they last.
constexpr int ready_bonus = 60;       ///< For a piece that can anchor in one move.
constexpr int nearness_bonus = 5;     ///< For each step nearer to a target.
constexpr int reserve_penalty = 60;

/// A lead counts up to this many points, which keeps it below the worth of a place.
constexpr int largest_lead = 5000;

int rounds_ahead(const Position& position) {
  if (position.round_limit() == no_round_limit) return horizon_rounds;
  return std::min(horizon_rounds, position.round_limit() - position.standing().round);
}

int lead(const Standing& standing, Side side, Side other) {
  return point_value *
         std::clamp(standing.points[side] - standing.points[other], -largest_lead, largest_lead);
}

int distance(Cell from, Cell to) {
  const Point step = point_of(to) - point_of(from);
  return std::max({std::abs(step.x), std::abs(step.y), std::abs(step.z)});
}

/// The slot whose target the cell is, for that piece.
std::optional<int> target_slot(const Position& position, Cell cell, Piece piece) {
  if (!in_core(cell)) return std::nullopt;
  const Point p = frame_point(piece.side(), cell) - Point{1, 1, 1} * core_margin;
  const int slot = p.x + patch_edge * p.y;
  if (p.z != 0 || position.profile().pattern[slot] != piece.type()) return std::nullopt;
  return slot;
}

/// Judges a position that is not over, for one side in play.
class Judge {
 public:
  Judge(const Position& position, Side side)
      : position_(position),
        board_(position.board()),
        standing_(position.standing()),
        side_(side),
        rounds_(rounds_ahead(position)) {
    for (const Side other : all_sides) {
      if (other != side && (standing_.in_play.contains(other) || standing_.fall[other] != 0)) {
        rivals_.insert(other);
      }
    }
  }

  [[nodiscard]] int score() const {
    const int own = prospects(side_);
    if (rivals_.empty()) {
      return own + point_value * std::min(standing_.points[side_], largest_lead);
    }
    return margin(own) + (board_.mechanisms().convergence ? approach() : tactics());
  }

 private:
  /// The lead over the rivals: mostly over their mean, and partly over the best of them.
  [[nodiscard]] int margin(int own) const {
    int total = 0;
    int least = std::numeric_limits<int>::max();
    for (const Side rival : all_sides) {
      if (!rivals_.contains(rival)) continue;
      const int ahead = lead(standing_, side_, rival) + own - prospects(rival);
      total += ahead;
      if (standing_.in_play.contains(rival)) least = std::min(least, ahead);
    }
    return (3 * total / rivals_.size() + least) / 4;
  }

  /// What a side may expect to score from here on.
  [[nodiscard]] int prospects(Side side) const {
    if (board_.mechanisms().convergence) return anchor_prospects(side);
    int worth = 0;
    board_.army(side).for_each([&](Cell cell) {
      const PieceType type = board_.top(cell).type();
      worth += material[type];
      if (type == pawn) worth += pawn_advance_bonus * board_.tables().advance(side, cell);
      if (type != pawn && type != king && in_core(cell)) worth += centre_bonus;
    });
    return faded(worth);
  }

  [[nodiscard]] int anchor_prospects(Side side) const {
    int anchors = 0;
    int yield = 0;
    for (int slot = 0; slot < slot_count; ++slot) {
      if (!position_.anchored(side, slot)) continue;
      ++anchors;
      yield += anchor_yields[slot];
    }
    return yield * rounds_ + (anchors >= position_.profile().anchors_to_win ? assembly_bonus : 0);
  }

  [[nodiscard]] int faded(int worth) const { return worth * (rounds_ + 1) / (horizon_rounds + 1); }

  /// How near the side's unanchored pieces are to their targets.
  [[nodiscard]] int approach() const {
    int total = 0;
    board_.army(side_).for_each([&](Cell cell) {
      if (!target_slot(position_, cell, board_.top(cell))) total += nearness(cell);
    });
    for (const PieceType type : all_piece_types) {
      total -= reserve_penalty * board_.reserve(Piece(side_, type));
    }
    return faded(total);
  }

  [[nodiscard]] int nearness(Cell from) const {
    int best = 0;
    for (int slot = 0; slot < slot_count; ++slot) {
      if (position_.profile().pattern[slot] != board_.top(from).type()) continue;
      if (position_.anchored(side_, slot)) continue;
      const Cell target = board_.tables().target(side_, slot);
      if (can_move(board_, from, target)) return ready_bonus;
      best = std::max(best, nearness_bonus * (edge - distance(from, target)));
    }
    return best;
  }

  /// What the margin gains when the side captures this type, and loses when it is captured.
  [[nodiscard]] int gain(PieceType type) const {
    return point_value * position_.profile().points[type] + faded(material[type]) / rivals_.size();
  }
  [[nodiscard]] int loss(PieceType type) const {
    return faded(material[type]) + point_value * position_.profile().points[type] / rivals_.size();
  }

  /// Stands in for a search of captures, which six armies would make too wide.
  [[nodiscard]] int tactics() const {
    const CellSet friends = board_.friends(side_);
    int worst = 0;
    int total = 0;
    (board_.army(side_) & ~board_.all(king)).for_each([&](Cell cell) {
      const int danger = danger_to(cell, friends);
      worst = std::max(worst, danger);
      total += danger;
    });
    const int others = (total - worst) / 2;
    if (standing_.turn != side_) return -worst - others;
    // With the move, the side can save one piece or take one, unless it must answer a check.
    if (position_.must_answer_check()) return -worst / 2 - others;
    return std::max(0, 3 * best_capture(friends) / 4 - worst) - others;
  }

  /// What a capture of the side's piece on this cell would cost, after a recapture.
  [[nodiscard]] int danger_to(Cell cell, const CellSet& friends) const {
    const CellSet attackers = board_.attackers(cell);
    const bool defended = !(attackers & friends).empty();
    int danger = 0;
    (attackers & ~friends).for_each([&](Cell from) {
      const PieceType attacker = board_.top(from).type();
      if (defended && attacker == king) return;
      danger = std::max(danger, loss(board_.top(cell).type()) - (defended ? gain(attacker) : 0));
    });
    return danger;
  }

  [[nodiscard]] int best_capture(const CellSet& friends) const {
    int best = 0;
    for (const Action action : position_.actions()) {
      const Piece victim = position_.victim(action);
      if (!victim || gain(victim.type()) <= best) continue;
      const bool guarded = !(board_.attackers(action.to()) & ~friends).empty();
      const int risk = guarded ? loss(board_.top(action.from()).type()) : 0;
      best = std::max(best, gain(victim.type()) - risk);
    }
    return best;
  }

  const Position& position_;
  const Board& board_;
  const Standing& standing_;
  Side side_;
  int rounds_;
  SideSet rivals_;  ///< In play or eliminated, so that an elimination does not shift the mean.
};

/// A share of `win_value` for each rival beaten, and the points to choose between equal places.
int final_score(const Standing& standing, Side side) {
  const PerSide<int> places = standing.places();
  int total = 0;
  int rivals = 0;
  for (const Side rival : all_sides) {
    if (rival == side || places[rival] == 0) continue;
    ++rivals;
    total += lead(standing, side, rival);
    total += win_value * std::clamp(places[rival] - places[side], -1, 1);
  }
  return rivals == 0 ? point_value * std::min(standing.points[side], largest_lead) : total / rivals;
}

}  // namespace

int promise(const Position& position, Action action) {
  if (!action.moves_piece()) return 0;
  const Board& board = position.board();
  const Piece mover = board.top(action.from());
  if (board.mechanisms().convergence) {
    const Piece covered = board.top(action.to());
    const auto anchors = [&](Cell cell, Piece piece) {
      return piece && target_slot(position, cell, piece) ? point_value : 0;
    };
    return anchors(action.to(), mover) - anchors(action.from(), mover) +
           (covered.side() != mover.side() ? anchors(action.to(), covered) : 0);
  }
  const Piece victim = position.victim(action);
  // The most valuable victim first, and then the least valuable attacker.
  constexpr int attacker_share = 16;
  return (victim ? material[victim.type()] - material[mover.type()] / attacker_share : 0) +
         (action.kind() == Action::Kind::promotion ? material[action.type()] : 0);
}

bool plausible(const Position& position, Action action) {
  if (!position.profile().mechanisms.convergence || !action.moves_piece()) return true;
  const Piece mover = position.board().top(action.from());
  return !target_slot(position, action.from(), mover) || target_slot(position, action.to(), mover);
}

int evaluate(const Position& position, Side side) {
  if (!position.standing().in_play.contains(side)) return -win_value;
  return position.over() ? final_score(position.standing(), side) : Judge(position, side).score();
}

}  // namespace sixfold::cube
