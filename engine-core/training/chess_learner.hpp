#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <vector>

#include "engine-core/training/chess_gradient.hpp"

namespace sixfold::training {

/// A score as the loss sees it: the expected result, so that an error counts most in an even
/// position, and a little of the score itself, so that large leads keep their order.
float expectation(int score);

/// Teaches a chess network its samples' scores, by Adam.
class ChessLearner {
 public:
  /// Starts from seeded noise.
  ChessLearner(std::size_t blocks, const eval::ChessNetwork::KingBuckets& king_buckets,
               std::uint64_t seed);

  /// One step. Returns the mean squared error of the expectations before it.
  double learn(std::span<const ChessSample> batch, float rate);

  [[nodiscard]] const eval::ChessNetwork& network() const { return network_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  /// A checkpoint. `restore` returns whether the stream held one of this shape.
  void save(std::ostream& stream);
  [[nodiscard]] bool restore(std::istream& stream);

  /// Weights, or a change to them, with Adam's moments.
  struct alignas(64) Row {
    ChessGradient::TileRow values, mean, mean_square;
  };

 private:
  [[nodiscard]] std::size_t tiles() const;
  void learn_tile(std::size_t tile, float rate);
  void learn_biases(std::span<const ChessSample> batch, float rate);
  std::int16_t* units_of(std::span<eval::ChessNetwork::Block> rows, std::size_t row,
                         std::size_t tile) const;
  std::vector<std::span<std::byte>> state();

  eval::ChessNetwork network_;
  std::uint64_t steps_ = 0;
  HugeVector<Row> hidden_;   ///< By tile, bucket and feature.
  std::vector<Row> output_;  ///< By tile, phase and side.
  Row biases_{};
  /// Buckets, and phases, share most of what they learn. So each also takes the last step of an
  /// optimiser that sees the sum of their slopes.
  HugeVector<Row> shared_hidden_;   ///< By tile and feature.
  std::vector<Row> shared_output_;  ///< By tile and side.

  ChessGradient gradient_;
  std::vector<float> slopes_;
  HugeVector<ChessGradient::Tile> scratch_{2};
};

}  // namespace sixfold::training
