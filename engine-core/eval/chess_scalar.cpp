#include <algorithm>

#include "sixfold/eval/chess_network.hpp"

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

}  // namespace

const ChessKernels& ChessKernels::scalar() {
  static constexpr ChessKernels kernels{eval::add, eval::move, eval::capture, eval::weigh};
  return kernels;
}

}  // namespace sixfold::eval
