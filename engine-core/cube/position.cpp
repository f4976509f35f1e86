#include "engine-core/cube/position.hpp"

#include <cassert>
#include <utility>

#include "engine-core/cube/movegen.hpp"
#include "engine-core/cube/retreat.hpp"

namespace sixfold::cube {
namespace {

constexpr int fewest_sides_for_reprieve = 3;

/// Empties a cell.
Stack lift_stack(Board& board, Cell cell) {
  Stack stack{cell, {}};
  while (board.top(cell)) stack.pieces.insert(stack.pieces.begin(), board.take(cell));
  return stack;
}

}  // namespace

Position::Position(SharedProfile profile, const Layout& layout, const Lineup& lineup)
    : profile_(std::move(profile)),
      lineup_(lineup),
      standing_(layout.standing),
      board_(profile_->mechanisms, lineup.teams) {
  for (const Stack& stack : layout.stacks) {
    for (const Piece piece : stack.pieces) board_.put(stack.cell, piece);
  }
  for (const Piece piece : layout.reserves) board_.put_in_reserve(piece);
  begin_turn();
}

bool Position::anchored(Side side, int slot) const {
  return is_anchored(board_, profile_->pattern, side, slot);
}

int Position::anchors(Side side) const { return count_anchors(board_, profile_->pattern, side); }

Layout Position::layout() const {
  Layout layout{.standing = standing_};
  board_.occupied().for_each([&](Cell cell) {
    const auto beneath = board_.buried(cell);
    layout.stacks.push_back({cell, {beneath.begin(), beneath.end()}});
    layout.stacks.back().pieces.push_back(board_.top(cell));
  });
  for (const Side side : all_sides) {
    for (const PieceType type : all_piece_types) {
      const Piece piece(side, type);
      layout.reserves.insert(layout.reserves.end(), board_.reserve(piece), piece);
    }
  }
  return layout;
}

/// Visits the legal actions that are no move of a piece by its own gait.
template <class Visit>
void Position::for_each_special_action(bool has_moves, Visit visit) const {
  if (!board_.mechanisms().convergence) {
    const std::uint64_t retreats = retreats_.value_or(0);
    for_each_bit(retreats, [&](int square) {
      visit(Action::move(board_.king_cell(turn()), face_cell(turn(), square)));
    });
    if (!has_moves && retreats == 0) visit(Action());
    return;
  }
  for (int slot = 0; slot < slot_count; ++slot) {
    const auto type = profile_->pattern[slot];
    if (!type || board_.reserve(Piece(turn(), *type)) == 0) continue;
    const Cell home = home_cell(turn(), slot);
    if (!board_.top(home)) visit(Action::restore(*type, home));
  }
  if (standing_.layer_turns[turn()] > 0 && standing_.points[turn()] >= profile_->layer_turn_cost) {
    for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
      for (int layer = 0; layer < edge; ++layer) {
        for (const int quarters : {1, 2, 3}) visit(Action::layer_turn({axis, layer, quarters}));
      }
    }
  }
  visit(Action());
}

void Position::list_actions(std::vector<Action>& actions) const {
  actions.clear();
  if (over()) return;
  append_moves(board_, turn(), safety_, actions);
  for_each_special_action(!actions.empty(), [&](Action action) { actions.push_back(action); });
}

std::vector<Action> Position::actions() const {
  std::vector<Action> actions;
  actions.reserve(usual_most_actions);
  list_actions(actions);
  return actions;
}

int Position::count_actions() const {
  if (over()) return 0;
  int count = count_moves(board_, turn(), safety_);
  for_each_special_action(count > 0, [&](Action /*action*/) { ++count; });
  return count;
}

void Position::play(Action action) {
  remember();
  if (must_retreat()) score_mate();
  switch (action.kind()) {
    case Action::Kind::move:
    case Action::Kind::promotion:
      standing_.points[turn()] += prize(action);
      move_piece(action.from(), action.to(), action);
      // Linked moves never touch each other's cells, so they can be made one after another.
      for (int steps = board_.mechanisms().army_stride(); steps < side_count;
           steps += board_.mechanisms().army_stride()) {
        move_piece(carried(action.from(), steps), carried(action.to(), steps), action);
      }
      break;
    case Action::Kind::restore:
      board_.take_from_reserve(Piece(turn(), action.type()));
      board_.put(action.to(), Piece(turn(), action.type()));
      break;
    case Action::Kind::layer_turn:
      --standing_.layer_turns[turn()];
      standing_.points[turn()] -= profile_->layer_turn_cost;
      turn_layer(action.turn());
      break;
    case Action::Kind::pass:
      break;
  }
  end_turn();
  begin_turn();
}

void Position::eliminate(Side side) {
  assert(standing_.in_play.contains(side));
  remember();
  take_out(side);
  begin_turn();
}

void Position::stop() {
  remember();
  standing_.ending = Ending::agreement;
}

void Position::skip_to(Side side) {
  remember();
  while (turn() != side && standing_.in_play.contains(side) && !over()) {
    end_turn();
    begin_turn();
  }
}

bool Position::undo() {
  if (history_.empty()) return false;
  const Snapshot& before = history_.back();
  board_.rewind(before.mark);
  standing_ = before.standing;
  safety_ = before.safety;
  retreats_ = before.retreats;
  history_.pop_back();
  return true;
}

void Position::remember() {
  assert(!over());
  history_.emplace_back(board_.mark(), standing_, safety_, retreats_);
}

void Position::move_piece(Cell from, Cell to, Action action) {
  const Piece captured = board_.top(to) && !board_.stacks(to) ? board_.take(to) : Piece();
  const Piece piece = board_.take(from);
  const bool promoted = action.kind() == Action::Kind::promotion;
  board_.put(to, promoted ? Piece(piece.side(), action.type()) : piece);
  if (captured && board_.mechanisms().convergence) knock_back(captured);
}

void Position::knock_back(Piece piece) {
  for (int slot = 0; slot < slot_count; ++slot) {
    const Cell home = home_cell(piece.side(), slot);
    if (profile_->pattern[slot] != piece.type() || board_.top(home)) continue;
    board_.put(home, piece);
    return;
  }
  board_.put_in_reserve(piece);
}

void Position::turn_layer(LayerTurn turn) {
  std::vector<Stack> riders;
  CellSet(board_.occupied()).for_each([&](Cell cell) {
    if (turned(cell, turn) != cell) riders.push_back(lift_stack(board_, cell));
  });
  for (const Stack& stack : riders) {
    for (const Piece piece : stack.pieces) board_.put(turned(stack.cell, turn), piece);
  }
}

/// Steps 1 and 2 of "After each action". A side that has just gone out has no pieces left to score.
void Position::end_turn() {
  standing_.points[turn()] += income(turn());
  const Side next = standing_.in_play.next_after(turn());
  if (next <= turn()) {
    ++standing_.round;
    if (standing_.at_goal(lineup_)) standing_.ending = Ending::goal;
  }
  standing_.turn = next;
}

/// Steps 3 to 5.
void Position::begin_turn() {
  retreats_.reset();
  while (!over()) {
    if (round_limit() != no_round_limit && standing_.round > round_limit()) {
      standing_.ending = Ending::round_limit;
    } else if (board_.mechanisms().convergence && anchors(turn()) >= profile_->anchors_to_win) {
      standing_.ending = Ending::assembly;
    } else if (!mated()) {
      return;
    } else if (board_.mechanisms().retreat) {
      retreats_ = retreats(board_, turn());
      return;
    } else {
      score_mate();
      take_out(turn());
    }
  }
}

/// Also brings `safety_` up to date for the side to move.
bool Position::mated() {
  if (!board_.mechanisms().has_check()) {
    safety_ = unguarded(board_, turn());
    return false;
  }
  safety_ = king_safety(board_, turn());
  if (safety_.checks == 0) return false;
  if (safety_.king_steps != 0 && !board_.mechanisms().linked_armies) return false;
  if (count_moves(board_, turn(), safety_) > 0) return false;

  const bool reprieved = standing_.round <= profile_->reprieve_rounds &&
                         standing_.in_play.size() >= fewest_sides_for_reprieve;
  if (reprieved) safety_ = unguarded(board_, turn());
  return !reprieved;
}

void Position::score_mate() {
  standing_.points[last_checker(board_, turn())] += profile_->mate_points;
}

void Position::take_out(Side side) {
  standing_.eliminate(side);
  if (teams().among(standing_.in_play).size() <= 1) {
    standing_.ending = Ending::last_standing;
    return;
  }
  CellSet(board_.occupied()).for_each([&](Cell cell) {
    if (board_.top(cell).side() != side && board_.buried(cell).empty()) return;
    for (const Piece piece : lift_stack(board_, cell).pieces) {
      if (piece.side() != side) board_.put(cell, piece);
    }
  });
  for (const PieceType type : all_piece_types) {
    while (board_.reserve(Piece(side, type)) > 0) board_.take_from_reserve(Piece(side, type));
  }
  if (side == turn()) end_turn();
}

}  // namespace sixfold::cube
