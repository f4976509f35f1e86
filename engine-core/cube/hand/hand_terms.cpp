#include "engine-core/cube/hand/hand_terms.hpp"

#include <algorithm>

namespace sixfold::cube {
namespace {

/// Pieces keep their full value until fewer turns than this are left.
constexpr float capture_horizon = 16;
/// The same where the core scores, so that a piece pays its way sooner.
constexpr float core_capture_horizon = 8;
/// A piece in the core is expected to score for this many turns.
constexpr float core_horizon = 4.5F;
/// One more than can score there is worth this share of one that does: it fills the next gap.
constexpr float spare_in_core = 0.5F;
/// A side seldom keeps more pieces in the core than this.
constexpr int usual_in_core = 6;
/// What a side takes in a turn beside its income, on average.
constexpr float usual_prizes = 1.5F;
/// An anchor is valued for this many turns at an outlook of 1, and for no more than the longest.
constexpr int anchor_horizon = 24;
constexpr float longest_anchor_horizon = 30;

constexpr std::array<int, edge> pawn_advance_bonus = {0, 4, 10, 22, 45, 90, 180, 0};
constexpr int centre_bonus = 4;  ///< For each step of an officer from a face towards the middle.
constexpr int king_step_penalty = 10;  ///< For each step from its home face.
constexpr int pursuit_per_point = 50;

/// What an anchor can be expected to score in a round. A target on the core's edge is a neighbour's
/// too, and one on its corner two neighbours', so an anchor there is soon covered.
constexpr std::array<int, slot_count> anchor_yields = {35, 50, 50, 35,  //
                                                       50, 70, 70, 50,  //
                                                       50, 70, 70, 50,  //
                                                       35, 50, 50, 35};
constexpr int free_piece_bonus = 200;  ///< For a piece that is neither buried nor in reserve.
constexpr int nearness_bonus = 15;     ///< For each step nearer to its side's targets.
constexpr int layer_turn_bonus = 600;  ///< For each one in hand.

/// For enough anchors to win if they last a round, and for one fewer.
constexpr std::array<float, 2> assembly_bonuses = {15000, 1500};

constexpr int steps_from_face(int coordinate) {
  return std::min(coordinate, edge - 1 - coordinate);
}

constexpr int piece_value(PieceType type, Point p) {
  if (type == pawn) return material[pawn] + pawn_advance_bonus[p.z];
  if (type == king) return -king_step_penalty * p.z;
  return material[type] +
         centre_bonus * (steps_from_face(p.x) + steps_from_face(p.y) + steps_from_face(p.z));
}

constexpr int top_value(PieceType type, Point p) {
  // A pawn cannot go back to its targets.
  if (type == pawn && p.z > core_margin) return 0;
  const int distance = std::max({core_margin - steps_from_face(p.x), p.z - core_margin,
                                 core_margin - steps_from_face(p.y), core_margin - p.z});
  return free_piece_bonus - nearness_bonus * distance;
}

}  // namespace

constexpr std::array<std::int16_t, row::count> row_values = [] {
  std::array<std::int16_t, row::count> values{};
  const auto set = [&](int row, int value) { values[row] = static_cast<std::int16_t>(value); };
  for (const PieceType type : all_piece_types) {
    for (Cell cell = 0; cell < cell_count; ++cell) {
      set(row::piece + type * cell_count + cell, piece_value(type, point_of(cell)));
      set(row::top + type * cell_count + cell, top_value(type, point_of(cell)));
    }
  }
  for (int slot = 0; slot < slot_count; ++slot) {
    set(row::anchor + slot, anchor_yields[slot] * anchor_horizon);
  }
  set(row::layer_turn, layer_turn_bonus);
  return values;
}();

float assembly_bonus(const Profile& profile, int anchors) {
  const std::size_t missing = std::max(profile.anchors_to_win - anchors, 0);
  return missing < assembly_bonuses.size() ? assembly_bonuses[missing] : 0;
}

float pursuit_bonus(const Position& position, Action action) {
  if (!action.moves_piece()) return 0;
  const Board& board = position.board();
  const Piece piece = board.top(action.from());
  int best = 0;
  board.rivals(piece.side()).for_each([&](Cell prey) {
    if (prey == action.to()) return;
    if ((board.tables().reach(piece, action.to(), prey) & vicinity_centre) == 0) return;
    if (slides(piece.type()) && !board.clear_between(action.to(), prey)) return;
    best = std::max(best, position.profile().points[board.top(prey).type()]);
  });
  return static_cast<float>(pursuit_per_point * best);
}

float core_bonus(const Lineup& lineup, int pieces, float turns_left) {
  const int scoring = std::min(pieces, lineup.core_points);
  const float spare = pieces > scoring && scoring > 0 ? spare_in_core : 0;
  return point_value * std::min(turns_left, core_horizon) * (static_cast<float>(scoring) + spare);
}

float rounds_left(const Position& position) {
  const Standing& standing = position.standing();
  const int limit = position.round_limit();
  auto rounds =
      static_cast<float>(limit == no_round_limit ? max_round_limit : limit + 1 - standing.round);
  if (position.goal() == no_goal) return rounds;

  const Profile& profile = position.profile();
  const int usual = profile.mechanisms.convergence
                        ? profile.anchors_to_win / 2
                        : std::min(position.lineup().core_points, usual_in_core);
  PerSide<float> paces;
  PerSide<float> missing;
  for (const Side side : all_sides) {
    if (!standing.in_play.contains(side)) continue;
    const Side team = position.teams().of(side);
    const int income = position.income(side);
    if (paces[team] == 0)
      missing[team] = static_cast<float>(position.goal() - position.score(side));
    if (side >= standing.turn) missing[team] -= static_cast<float>(income);
    paces[team] += static_cast<float>(std::max(income, usual)) + usual_prizes;
  }
  for (const Side team : all_sides) {
    if (paces[team] == 0) continue;
    rounds = std::min(rounds, missing[team] <= 0 ? 1 : 1.5F + missing[team] / paces[team]);
  }
  return rounds;
}

float outlook(const Position& position, float turns_left) {
  if (position.profile().mechanisms.convergence)
    return std::min(turns_left, longest_anchor_horizon) / anchor_horizon;
  const float horizon = position.lineup().core_points > 0 ? core_capture_horizon : capture_horizon;
  return std::min(turns_left, horizon) / horizon;
}

}  // namespace sixfold::cube
