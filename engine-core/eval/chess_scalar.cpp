#include <algorithm>

#include "engine-core/eval/chess_network.hpp"

namespace sixfold::eval {
namespace {

using Row = ChessNetwork::Row;
constexpr std::size_t width = ChessNetwork::width;

void add(Row& to, const Row& from, const Row& added) {
  for (std::size_t i = 0; i < width; ++i) to[i] = static_cast<std::int16_t>(from[i] + added[i]);
}

void move(Row& to, const Row& from, const Row& added, const Row& removed) {
  for (std::size_t i = 0; i < width; ++i) {
    to[i] = static_cast<std::int16_t>(from[i] + added[i] - removed[i]);
  }
}

void capture(Row& to, const Row& from, const Row& added, const Row& removed, const Row& victim) {
  for (std::size_t i = 0; i < width; ++i) {
    to[i] = static_cast<std::int16_t>(from[i] + added[i] - removed[i] - victim[i]);
  }
}

std::int32_t weigh(const Row& mover, const Row& other, const std::array<Row, 2>& weights) {
  const auto squared = [](int sum) {
    const int clipped = std::clamp(sum, 0, ChessNetwork::hidden_unit);
    return clipped * clipped;
  };
  std::int32_t total = 0;
  for (std::size_t i = 0; i < width; ++i) {
    total += squared(mover[i]) * weights[0][i] + squared(other[i]) * weights[1][i];
  }
  return total;
}

/// A side sees the board from its own edge, and mirrored so that its king is on files a to d.
Row sum_for(const ChessNetwork& network, const ChessBoard& board, bool mover) {
  int flip = mover ? 0 : 56;
  for (int square = 0; square < ChessBoard::squares; ++square) {
    const bool king = board.at(square) == (mover ? ChessBoard::own_king : ChessBoard::rival_king);
    if (king && square % 8 >= 4) flip |= 7;
  }
  Row sum{};
  for (int square = 0; square < ChessBoard::squares; ++square) {
    if (board.at(square) == 0) continue;
    const int kind = (board.at(square) - 1 + (mover ? 0 : ChessBoard::types)) % 12;
    add(sum, sum, network.hidden[kind * ChessBoard::squares + (square ^ flip)]);
  }
  return sum;
}

}  // namespace

void evaluate_scalar(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores) {
  for (std::size_t i = 0; i < boards.size(); ++i) {
    int pieces = 0;
    for (int square = 0; square < ChessBoard::squares; ++square) {
      pieces += boards[i].at(square) != 0 ? 1 : 0;
    }
    scores[i] = chess_score(network, ChessKernels::scalar(), sum_for(network, boards[i], true),
                            sum_for(network, boards[i], false), pieces);
  }
}

const ChessKernels& ChessKernels::scalar() {
  static constexpr ChessKernels kernels{eval::add, eval::move, eval::capture, eval::weigh};
  return kernels;
}

}  // namespace sixfold::eval
