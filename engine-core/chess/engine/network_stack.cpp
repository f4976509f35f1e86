#include "engine-core/chess/engine/network_stack.hpp"

#include <utility>

namespace sixfold::chess {
namespace {

bool on_kings_side(Square square) { return file_of(square) >= 4; }

/// A side sees the board from its own edge, and mirrored so that its king is on files a to d.
class View {
 public:
  View(const eval::ChessNetwork& network, const Board& board, Color viewer)
      : network_(network),
        viewer_(viewer),
        flip_((viewer == black ? 56 : 0) | (on_kings_side(board.king_square(viewer)) ? 7 : 0)) {}

  [[nodiscard]] const eval::ChessNetwork::Row& row(Piece piece, Square square) const {
    const std::size_t kind = piece.type + (piece.color == viewer_ ? 0 : piece_letters.size());
    return network_.hidden[kind * square_count + (square ^ flip_)];
  }

 private:
  const eval::ChessNetwork& network_;
  Color viewer_;
  Square flip_;
};

}  // namespace

NetworkStack::NetworkStack(std::shared_ptr<const eval::ChessNetwork> network, std::size_t plies,
                           const eval::ChessKernels& kernels)
    : network_(std::move(network)), kernels_(kernels), steps_(plies + 1) {
  reset();
}

void NetworkStack::reset() {
  top_ = 0;
  steps_[0].known = {false, false};
  steps_[0].fresh = {true, true};
}

void NetworkStack::push(const Position& before, Move move) {
  const Board& board = before.board();
  const Color us = before.turn();
  const Piece piece{us, board.type_at(move.from())};
  Step& step = steps_[++top_];
  step.kind = Step::quiet;
  step.lifted = {piece, move.from()};
  step.dropped = {piece, move.to()};

  if (move.kind() == Move::castling) {
    step.kind = Step::castling;
    step.dropped.square = castled_king(move.from(), move.to());
    step.also_lifted = {{us, rook}, move.to()};
    step.also_dropped = {{us, rook}, castled_rook(move.from(), move.to())};
  } else if (before.is_capture(move)) {
    const Square square = move.kind() == Move::en_passant ? move.to() - forward(us) : move.to();
    step.kind = Step::capture;
    step.also_lifted = {{opponent(us), board.type_at(square)}, square};
  }
  if (move.kind() == Move::promotion) step.dropped.piece.type = move.promoted();

  step.known = {false, false};
  step.fresh = {false, false};
  step.fresh[us] =
      piece.type == king && on_kings_side(move.from()) != on_kings_side(step.dropped.square);
}

int NetworkStack::score(const Position& position) {
  const Board& board = position.board();
  catch_up(board, white);
  catch_up(board, black);
  const auto& sums = steps_[top_].sums;
  return chess_score(*network_, kernels_, sums[position.turn()], sums[opponent(position.turn())],
                     count(board.occupied()));
}

void NetworkStack::catch_up(const Board& board, Color viewer) {
  const View view(*network_, board, viewer);
  std::size_t at = top_;
  while (!steps_[at].known[viewer] && !steps_[at].fresh[viewer]) --at;

  if (!steps_[at].known[viewer]) {
    Row& sum = steps_[top_].sums[viewer];
    sum = {};
    for (const Square square : Squares(board.occupied())) {
      kernels_.add(sum, sum, view.row(*board.piece_at(square), square));
    }
    steps_[top_].known[viewer] = true;
    return;
  }

  const auto row = [&view](const Placed& placed) -> const Row& {
    return view.row(placed.piece, placed.square);
  };
  for (; at < top_; ++at) {
    Step& step = steps_[at + 1];
    Row& sum = step.sums[viewer];
    const Row& before = steps_[at].sums[viewer];
    if (step.kind == Step::capture) {
      kernels_.capture(sum, before, row(step.dropped), row(step.lifted), row(step.also_lifted));
    } else {
      kernels_.move(sum, before, row(step.dropped), row(step.lifted));
    }
    if (step.kind == Step::castling) {
      kernels_.move(sum, sum, row(step.also_dropped), row(step.also_lifted));
    }
    step.known[viewer] = true;
  }
}

}  // namespace sixfold::chess
