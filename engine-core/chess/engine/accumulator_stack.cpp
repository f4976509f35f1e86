#include "engine-core/chess/engine/accumulator_stack.hpp"

#include <utility>

namespace sixfold::chess {
namespace {

bool on_kings_side(Square square) { return file_of(square) >= 4; }

/// A side sees the board from its own edge, and mirrored so that its king is on files a to d.
class Perspective {
 public:
  Perspective(const eval::ChessNetwork& network, const Board& board, Color side)
      : network_(network),
        side_(side),
        flip_((side == black ? 56 : 0) | (on_kings_side(board.king_square(side)) ? 7 : 0)) {}

  [[nodiscard]] const eval::ChessNetwork::Row& row(Piece piece, Square square) const {
    const std::size_t kind = piece.type + (piece.color == side_ ? 0 : piece_letters.size());
    return network_.hidden[kind * square_count + (square ^ flip_)];
  }

 private:
  const eval::ChessNetwork& network_;
  Color side_;
  Square flip_;
};

}  // namespace

AccumulatorStack::AccumulatorStack(std::shared_ptr<const eval::ChessNetwork> network,
                                   std::size_t plies, const eval::ChessKernels& kernels)
    : network_(std::move(network)), kernels_(kernels), steps_(plies + 1) {
  reset();
}

void AccumulatorStack::reset() {
  top_ = 0;
  steps_[0].computed = {false, false};
  steps_[0].needs_refresh = {true, true};
}

void AccumulatorStack::push(const Position& before, Move move) {
  const Board& board = before.board();
  const Color us = before.turn();
  const Piece piece{us, board.type_at(move.from())};
  Step& step = steps_[++top_];
  step.kind = Step::quiet;
  step.removed = {piece, move.from()};
  step.added = {piece, move.to()};

  if (move.kind() == Move::castling) {
    step.kind = Step::castling;
    step.added.square = castled_king(move.from(), move.to());
    step.also_removed = {{us, rook}, move.to()};
    step.also_added = {{us, rook}, castled_rook(move.from(), move.to())};
  } else if (before.is_capture(move)) {
    const Square square = move.kind() == Move::en_passant ? move.to() - forward(us) : move.to();
    step.kind = Step::capture;
    step.also_removed = {{opponent(us), board.type_at(square)}, square};
  }
  if (move.kind() == Move::promotion) step.added.piece.type = move.promoted();

  step.computed = {false, false};
  step.needs_refresh = {false, false};
  step.needs_refresh[us] =
      piece.type == king && on_kings_side(move.from()) != on_kings_side(step.added.square);
}

int AccumulatorStack::score(const Position& position) {
  const Board& board = position.board();
  update(board, white);
  update(board, black);
  const auto& accumulators = steps_[top_].accumulators;
  return chess_score(*network_, kernels_, accumulators[position.turn()],
                     accumulators[opponent(position.turn())], count(board.occupied()));
}

void AccumulatorStack::update(const Board& board, Color side) {
  const Perspective view(*network_, board, side);
  std::size_t at = top_;
  while (!steps_[at].computed[side] && !steps_[at].needs_refresh[side]) --at;

  if (!steps_[at].computed[side]) {
    Row& sum = steps_[top_].accumulators[side];
    sum = {};
    for (const Square square : Squares(board.occupied())) {
      kernels_.add(sum, sum, view.row(*board.piece_at(square), square));
    }
    steps_[top_].computed[side] = true;
    return;
  }

  const auto row = [&view](const Placed& placed) -> const Row& {
    return view.row(placed.piece, placed.square);
  };
  for (; at < top_; ++at) {
    Step& step = steps_[at + 1];
    Row& sum = step.accumulators[side];
    const Row& before = steps_[at].accumulators[side];
    if (step.kind == Step::capture) {
      kernels_.capture(sum, before, row(step.added), row(step.removed), row(step.also_removed));
    } else {
      kernels_.move(sum, before, row(step.added), row(step.removed));
    }
    if (step.kind == Step::castling) {
      kernels_.move(sum, sum, row(step.also_added), row(step.also_removed));
    }
    step.computed[side] = true;
  }
}

}  // namespace sixfold::chess
