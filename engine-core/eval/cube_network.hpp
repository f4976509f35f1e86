#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/eval/cube_batch.hpp"

namespace sixfold::eval {

/// One hidden layer, run once for each side with the same weights.
///
/// An input's row holds a block of weights for its owner, one for the side after its owner, and so
/// on. Rows name cells in their owner's frame, and one map carries each frame to the next, so this
/// is the same as showing every side the whole board in its own frame.
struct CubeNetwork {
  static constexpr int width = 16;
  static constexpr int row_size = cube_sides * width;
  static constexpr std::int16_t ceiling = 511;  ///< A hidden unit is clamped from 0 to this.
  static constexpr int output_shift = 10;

  struct Head {
    std::array<std::int16_t, width> biases;
    std::array<std::int16_t, width> outputs;
  };

  std::array<Head, cube_heads> heads{};
  std::vector<std::int8_t> weights;  ///< `cube_rows` rows of `row_size`.

  /// Where in a row the block for `viewer` starts.
  static constexpr int block(int owner, int viewer) {
    return (viewer + cube_sides - owner) % cube_sides * width;
  }
};

/// Reads a network file: "SIXCUBE1", the heads in little-endian order, then the weights.
Result<CubeNetwork> read_cube_network(std::span<const unsigned char> bytes);

const CubeNetwork& built_in_cube_network();

/// The reference, which defines the arithmetic. Hidden sums wrap at 16 bits, so their order is
/// free.
void evaluate_scalar(const CubeNetwork& network, const CubeBatch& batch,
                     std::span<CubeScores> scores);

/// The same numbers, by the instructions that `simd_name` gives.
void evaluate_simd(const CubeNetwork& network, const CubeBatch& batch,
                   std::span<CubeScores> scores);

/// Runs `evaluate_simd` on the calling thread. The network must outlive it.
std::shared_ptr<CubeEvaluator> make_cube_evaluator(const CubeNetwork& network);

}  // namespace sixfold::eval
