#include "engine-core/game/chess_view.hpp"

#include <cstdlib>
#include <utility>

#include "engine-core/chess/notation.hpp"

namespace sixfold::game {

using chess::Move;

View chess_view(const chess::Setup& setup) {
  const chess::Board& board = setup.board;
  View view{.round = setup.move_number};
  for (const chess::Color color : {chess::white, chess::black}) {
    const Side side = side_of(color);
    SideView standing{.side = side, .name = std::string(name(color)), .armies = {side}};
    for (const chess::Square square : chess::Squares(board.sides[color])) {
      const chess::PieceType type = board.type_at(square);
      standing.points += material_points[type];
      view.pieces.push_back({static_cast<int>(square), side, chess::piece_letters[type]});
      if (type == chess::king && board.attackers(opponent(color), square, board.occupied()) != 0) {
        view.checks.push_back(static_cast<int>(square));
      }
    }
    view.sides.push_back(std::move(standing));
  }
  return view;
}

ActionView chess_action_view(const chess::Position& position, Move move) {
  ActionView view{.action = to_uci(move, position.variant()), .capture = position.is_capture(move)};
  const auto add_arrow = [&](chess::Square to) {
    view.arrows.push_back({static_cast<int>(move.from()), static_cast<int>(to)});
  };
  if (move.kind() == Move::castling) {
    const chess::Square king_to = chess::castled_king(move.from(), move.to());
    const int steps = std::abs(chess::file_of(king_to) - chess::file_of(move.from()));
    if (steps > 1 && king_to != move.to()) add_arrow(king_to);
  }
  add_arrow(move.to());
  if (move.kind() == Move::promotion) view.piece = chess::piece_letters[move.promoted()];
  return view;
}

}  // namespace sixfold::game
