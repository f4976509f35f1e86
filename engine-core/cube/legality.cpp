#include "engine-core/cube/legality.hpp"

#include <algorithm>

#include "engine-core/cube/movegen.hpp"

// The generator alone decides what is legal. The rest of this file finds words for its verdict.
namespace sixfold::cube {
namespace {

std::string named(PieceType type) { return std::string(type_name(type)); }

std::string why_not_that_piece(const Position& position, Action move) {
  const Side owner = position.board().top(move.from()).side();
  const Side turn = position.turn();
  if (position.profile().mechanisms.commander(owner) == turn) {
    const int steps = side_count + turn - owner;
    return "linked armies' moves are written as " + std::string(side_name(turn)) + "'s, here " +
           cell_name(carried(move.from(), steps)) + '-' + cell_name(carried(move.to(), steps));
  }
  return "the piece on " + cell_name(move.from()) + " is " + std::string(side_name(owner)) +
         "'s, and it is " + std::string(side_name(turn)) + "'s turn";
}

std::string why_no_way(const Board& board, Cell from, Cell to) {
  const Piece piece = board.top(from);
  const Piece target = board.top(to);
  if (!board.aims_at(from, to)) {
    const Point step = frame_point(piece.side(), to) - frame_point(piece.side(), from);
    const bool at_home = board.tables().advance(piece.side(), from) == 0;
    if (piece.type() == pawn && (step == Point{0, 0, 1} || (at_home && step == Point{0, 0, 2}))) {
      return "the pawn's way to " + cell_name(to) + " is blocked";
    }
    return "a " + named(piece.type()) + " cannot move from " + cell_name(from) + " to " +
           cell_name(to);
  }
  if (!board.attacks(from, to)) return "the way to " + cell_name(to) + " is blocked";
  if (board.rivals(piece.side()).contains(to)) return "a king cannot be captured";
  if (!target || board.stacks(to)) return "a pawn moves aslant only on to a rival's piece";
  return cell_name(to) + " holds a friendly " + named(target.type());
}

std::string why_not_move(const Position& position, Action move) {
  const Board& board = position.board();
  const Cell from = move.from();
  const Cell to = move.to();
  if (!board.top(from)) return "there is no piece on " + cell_name(from);
  if (board.top(from).side() != position.turn()) return why_not_that_piece(position, move);
  if (!can_move(board, from, to)) return why_no_way(board, from, to);
  if (board.mechanisms().linked_armies && on_main_diagonal(to)) {
    return "all three armies would land on " + cell_name(to);
  }
  if (promotes(board, from, to)) {
    if (move.kind() != Action::Kind::promotion ||
        std::ranges::count(promotion_types, move.type()) == 0) {
      return "the pawn must promote to a knight, bishop, rook or queen";
    }
  } else if (move.kind() == Action::Kind::promotion) {
    return "this move does not promote";
  }
  return "the king would be in check";
}

std::string why_not_restore(const Position& position, Action restore) {
  const Piece piece(position.turn(), restore.type());
  if (!position.profile().mechanisms.convergence) return "these rules have no reserves";
  if (position.board().reserve(piece) == 0) {
    return "there is no " + named(piece.type()) + " in the reserve";
  }
  return cell_name(restore.to()) + " is not an empty home slot for a " + named(piece.type());
}

}  // namespace

std::optional<std::string> objection(const Position& position, Action action) {
  if (std::ranges::count(position.actions(), action) > 0) return std::nullopt;
  if (position.must_retreat()) {
    return "the king is mated, and must retreat to a safe, empty cell of its home face";
  }
  if (action.moves_piece()) return why_not_move(position, action);
  if (action.kind() == Action::Kind::restore) return why_not_restore(position, action);
  if (action.kind() == Action::Kind::pass) return "a side may pass only when it has no move";
  if (position.profile().layer_turns == 0) return "these rules have no layer turns";
  if (position.standing().layer_turns[position.turn()] == 0) return "no layer turns are left";
  return "a layer turn costs " + std::to_string(position.profile().layer_turn_cost) + " points";
}

}  // namespace sixfold::cube
