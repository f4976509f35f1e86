#include "engine-core/chess/engine/accumulator_stack.hpp"

#include <utility>

namespace sixfold::chess {
namespace {

const eval::ChessNetwork::Block* row_of(const eval::ChessNetwork& network,
                                        eval::ChessNetwork::View view, Color side, Piece piece,
                                        Square square) {
  const unsigned kind = piece.type + (piece.color == side ? 0 : eval::ChessBoard::types);
  return network.row(view.bucket, view.feature(kind, square));
}

}  // namespace

AccumulatorStack::AccumulatorStack(std::shared_ptr<const eval::ChessNetwork> network,
                                   std::size_t plies, const eval::ChessKernels& kernels)
    : network_(std::move(network)),
      kernels_(kernels),
      steps_(plies + 1),
      accumulators_(2 * steps_.size() * network_->blocks),
      cached_boards_(4 * network_->buckets()),
      cached_sums_(cached_boards_.size() * network_->blocks) {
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
  step.needs_refresh[us] = piece.type == king && network_->view(us == white, move.from()) !=
                                                     network_->view(us == white, step.added.square);
}

int AccumulatorStack::score(const Position& position) {
  const Board& board = position.board();
  update(board, white);
  update(board, black);
  const std::size_t phase = eval::ChessNetwork::phase(count(board.occupied()));
  return network_->score(phase, kernels_.weigh(network_->blocks, accumulator(top_, position.turn()),
                                               accumulator(top_, opponent(position.turn())),
                                               network_->output_rows(phase)));
}

void AccumulatorStack::update(const Board& board, Color side) {
  const View view = network_->view(side == white, board.king_square(side));
  std::size_t at = top_;
  while (!steps_[at].computed[side] && !steps_[at].needs_refresh[side]) --at;
  if (!steps_[at].computed[side]) {
    refresh(board, side, view);
    return;
  }

  const std::size_t blocks = network_->blocks;
  const auto row = [&](const Placed& placed) {
    return row_of(*network_, view, side, placed.piece, placed.square);
  };
  for (; at < top_; ++at) {
    Step& step = steps_[at + 1];
    Block* sum = accumulator(at + 1, side);
    const Block* before = accumulator(at, side);
    if (step.kind == Step::capture) {
      kernels_.capture(blocks, sum, before, row(step.added), row(step.removed),
                       row(step.also_removed));
    } else {
      kernels_.move(blocks, sum, before, row(step.added), row(step.removed));
    }
    if (step.kind == Step::castling) {
      kernels_.move(blocks, sum, sum, row(step.also_added), row(step.also_removed));
    }
    step.computed[side] = true;
  }
}

void AccumulatorStack::refresh(const Board& board, Color side, View view) {
  const std::size_t entry = 4 * view.bucket + 2 * (view.flip & 1) + side;
  Board& cached = cached_boards_[entry];
  const Bitboard changed = (board.sides[white] ^ cached.sides[white]) |
                           (board.pawns ^ cached.pawns) | (board.knights ^ cached.knights) |
                           (board.diagonal ^ cached.diagonal) | (board.straight ^ cached.straight) |
                           (board.kings ^ cached.kings);
  using Rows = std::array<const Block*, eval::ChessBoard::most_pieces>;
  const auto list = [&](const Board& from, Rows& rows) {
    std::size_t size = 0;
    for (const Square square : Squares(changed & from.occupied())) {
      rows[size++] = row_of(*network_, view, side, *from.piece_at(square), square);
    }
    return std::span(rows).first(size);
  };
  Rows added;
  Rows removed;
  kernels_.refresh(network_->blocks, accumulator(top_, side),
                   &cached_sums_[entry * network_->blocks], list(board, added),
                   list(cached, removed));
  cached = board;
  steps_[top_].computed[side] = true;
}

}  // namespace sixfold::chess
