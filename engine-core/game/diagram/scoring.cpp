#include "engine-core/game/diagram/scoring.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "engine-core/cube/notation.hpp"
#include "engine-core/cube/retreat.hpp"
#include "engine-core/cube/setup.hpp"
#include "engine-core/game/cube_view.hpp"
#include "engine-core/game/diagram/cube_diagram.hpp"
#include "engine-core/game/diagram/threats.hpp"

namespace sixfold::diagram {
namespace {

using cube::Action;
using cube::Position;

/// Income is counted for two turns. A loss counts for half, since it pays one rival of several.
int merit(const ScoringMove& move, int value_at_risk) {
  return 2 * (move.points + 2 * move.income) - (move.safe ? 0 : value_at_risk);
}

/// The rivals whose retreat would score for the side, if the board stayed as it is.
cube::SideSet mated_by(const Position& position, Side side) {
  const cube::Board& board = position.board();
  cube::SideSet mated;
  for (const Side rival : cube::all_sides) {
    if (board.mechanisms().retreat && rival != side &&
        position.standing().in_play.contains(rival) && is_cornered(board, rival) &&
        last_checker(board, rival) == side) {
      mated.insert(rival);
    }
  }
  return mated;
}

/// Plays the action to see what it does, and takes it back. Nothing unless it captures or gains.
std::optional<ScoringMove> try_out(Position& position, Action action) {
  const cube::Board& board = position.board();
  const Side side = position.turn();
  const bool turns_layer = action.kind() == Action::Kind::layer_turn;
  const bool capture = static_cast<bool>(position.victim(action));
  ScoringMove move{
      .points = position.prize(action) - (turns_layer ? position.profile().layer_turn_cost : 0),
      .income = -position.income(side)};
  if (action.kind() == Action::Kind::restore) move.mover = letter_of(action.type());
  if (action.moves_piece()) {
    move.mover = letter_of(board.top(action.from()).type());
    if (board.rivals(side).contains(action.to())) {
      move.victim = letter_of(board.top(action.to()).type());
    }
  }

  const cube::SideSet mated_before = mated_by(position, side);
  position.play(action);
  move.income += position.income(side);
  const cube::SideSet mated = mated_by(position, side);
  for (const Side rival : cube::all_sides) {
    if (!mated.contains(rival) || mated_before.contains(rival)) continue;
    move.mates.push_back(rival);
    move.points += position.profile().mate_points;
  }
  const bool listed = capture || move.gain() > 0;
  if (listed && move.mover != 0) {
    const CubeDiagram after(position.shared_profile(), position.layout(), position.lineup());
    move.safe = !hangs(after, action.to());
  }
  position.undo();
  if (!listed) return std::nullopt;
  move.view = game::cube_action_view(position.profile(), action, capture);
  move.notation = action_notation(position, action);
  return move;
}

}  // namespace

std::vector<ScoringMove> scoring_moves(const Position& position, Side side) {
  if (position.over() || side < 1 || side > cube::side_count) return {};
  cube::Layout layout = position.layout();
  layout.standing.turn = side;
  auto own_turn = cube::set_up(position.shared_profile(), layout, position.lineup());
  if (!own_turn || own_turn->turn() != side) return {};

  std::vector<ScoringMove> moves;
  for (const Action action : own_turn->actions()) {
    if (auto move = try_out(*own_turn, action)) moves.push_back(std::move(*move));
  }
  std::ranges::stable_sort(moves, std::greater(), [&](const ScoringMove& move) {
    const auto type = cube::type_of_letter(move.mover);
    const int value = type ? position.profile().points[*type] : 0;
    return std::tuple(merit(move, value), move.safe, -value, move.view.piece == 'Q');
  });
  return moves;
}

StepMarker::StepMarker(const Position& before)
    : standing_(before.standing()),
      mated_by_(before.must_retreat() ? last_checker(before.board(), before.turn()) : 0) {
  for (const Side army : cube::all_sides) checkers_[army] = checkers(before.board(), army);
}

StepMarks StepMarker::marks(const Position& after) const {
  const Side side = standing_.turn;
  const auto scored = [&](Side by) { return after.standing().points[by] - standing_.points[by]; };
  StepMarks marks{.points = scored(side), .mated_by = mated_by_};
  for (const Side army : cube::all_sides) {
    const cube::CellSet fresh = checkers(after.board(), army) & ~checkers_[army];
    if (!(fresh & after.board().friends(side)).empty()) marks.checks.push_back(army);
  }
  if (mated_by_ != 0) marks.mate_points = scored(mated_by_);
  return marks;
}

}  // namespace sixfold::diagram
