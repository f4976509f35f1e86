#include <algorithm>

#include "engine-core/eval/chess_network.hpp"

namespace sixfold::eval {
namespace {

using Block = ChessNetwork::Block;
using Sums = std::array<Block, ChessNetwork::max_blocks>;

void add_row(std::size_t blocks, Block* to, const Block* from, const Block* row, int sign) {
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t i = 0; i < ChessNetwork::block_width; ++i) {
      to[block][i] = static_cast<std::int16_t>(from[block][i] + sign * row[block][i]);
    }
  }
}

void move(std::size_t blocks, Block* to, const Block* from, const Block* added,
          const Block* removed) {
  add_row(blocks, to, from, added, 1);
  add_row(blocks, to, to, removed, -1);
}

void capture(std::size_t blocks, Block* to, const Block* from, const Block* added,
             const Block* removed, const Block* victim) {
  move(blocks, to, from, added, removed);
  add_row(blocks, to, to, victim, -1);
}

void refresh(std::size_t blocks, Block* to, Block* cached, ChessKernels::Rows added,
             ChessKernels::Rows removed) {
  for (const Block* row : added) add_row(blocks, cached, cached, row, 1);
  for (const Block* row : removed) add_row(blocks, cached, cached, row, -1);
  std::copy_n(cached, blocks, to);
}

std::int32_t weigh(std::size_t blocks, const Block* mover, const Block* other,
                   const Block* output_rows) {
  const auto squared = [](int sum) {
    const int clipped = std::clamp(sum, 0, ChessNetwork::hidden_unit);
    return clipped * clipped;
  };
  std::int64_t total = 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t i = 0; i < ChessNetwork::block_width; ++i) {
      total += squared(mover[block][i]) * output_rows[block][i] +
               squared(other[block][i]) * output_rows[blocks + block][i];
    }
  }
  return static_cast<std::int32_t>(total);
}

Sums sums_for(const ChessNetwork& network, const ChessBoard& board, bool mover) {
  int king = 0;
  while (board.at(king) != (mover ? ChessBoard::own_king : ChessBoard::rival_king)) ++king;
  const ChessNetwork::View view = network.view(mover, king);
  Sums sums{};
  for (int square = 0; square < ChessBoard::squares; ++square) {
    if (board.at(square) == 0) continue;
    const int kind = (board.at(square) - 1 + (mover ? 0 : ChessBoard::types)) % 12;
    add_row(network.blocks, sums.data(), sums.data(),
            network.row(view.bucket, view.feature(kind, square)), 1);
  }
  return sums;
}

}  // namespace

void evaluate_scalar(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores) {
  for (std::size_t i = 0; i < boards.size(); ++i) {
    int pieces = 0;
    for (int square = 0; square < ChessBoard::squares; ++square) {
      pieces += boards[i].at(square) != 0 ? 1 : 0;
    }
    const std::size_t phase = ChessNetwork::phase(pieces);
    scores[i] = network.score(
        phase, weigh(network.blocks, sums_for(network, boards[i], true).data(),
                     sums_for(network, boards[i], false).data(), network.output_rows(phase)));
  }
}

const ChessKernels& ChessKernels::scalar() {
  static constexpr ChessKernels kernels{eval::move, eval::capture, eval::refresh, eval::weigh};
  return kernels;
}

}  // namespace sixfold::eval
