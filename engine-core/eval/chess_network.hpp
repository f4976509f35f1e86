#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/eval/chess_batch.hpp"

namespace sixfold::eval {

/// A network that scores chess positions, in integers alone.
///
/// Each side sums one row of `hidden` for every piece, as it sees the board. Both sums, the
/// mover's first, are clipped to 0..`hidden_unit`, squared and weighed by the row of `output` for
/// the number of pieces.
struct ChessNetwork {
  static constexpr std::size_t features = 768;
  static constexpr std::size_t width = 256;
  static constexpr std::size_t phases = 8;
  static constexpr int hidden_unit = 255;
  static constexpr int output_unit = 128;
  static constexpr int score_unit = 400;

  struct alignas(64) Row : std::array<std::int16_t, width> {};

  std::array<Row, features> hidden;
  std::array<std::array<Row, 2>, phases> output;
  std::array<std::int32_t, phases> output_biases;

  static constexpr std::size_t phase(int pieces) {
    return static_cast<std::size_t>(pieces - 1) / 4;
  }

  /// From the weighed sum of both sides' squares.
  [[nodiscard]] int score(std::size_t phase, std::int32_t weighed) const {
    constexpr std::int64_t one = hidden_unit * hidden_unit * output_unit;
    return static_cast<int>((std::int64_t{output_biases[phase]} + weighed) * score_unit / one);
  }

  /// Refuses a file of another format or size, and weights with which a sum could overflow.
  static Result<std::shared_ptr<const ChessNetwork>> parse(std::span<const unsigned char> file);
  static Result<std::shared_ptr<const ChessNetwork>> load(const std::string& path);
  static const std::shared_ptr<const ChessNetwork>& built_in();
};

/// The arithmetic of a `ChessNetwork`. Every set gives the same numbers. `to` may be `from`.
struct ChessKernels {
  using Row = ChessNetwork::Row;

  void (*add)(Row& to, const Row& from, const Row& added);
  void (*move)(Row& to, const Row& from, const Row& added, const Row& removed);
  void (*capture)(Row& to, const Row& from, const Row& added, const Row& removed,
                  const Row& victim);
  std::int32_t (*weigh)(const Row& mover, const Row& other, const std::array<Row, 2>& weights);

  static const ChessKernels& scalar();

  /// For the widest SIMD instructions of this CPU.
  static const ChessKernels& fastest();
};

/// For the side to move, in hundredths of a pawn. `pieces` counts both kings, and is at most 32.
inline int chess_score(const ChessNetwork& network, const ChessKernels& kernels,
                       const ChessNetwork::Row& mover, const ChessNetwork::Row& other, int pieces) {
  const std::size_t phase = ChessNetwork::phase(pieces);
  return network.score(phase, kernels.weigh(mover, other, network.output[phase]));
}

/// The reference for whole boards. `scores` has room for each.
void evaluate_scalar(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores);

/// The same numbers, by the instructions that `simd_name` gives.
void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores);

/// Runs `evaluate_simd` on the calling thread.
std::shared_ptr<ChessEvaluator> make_chess_evaluator(std::shared_ptr<const ChessNetwork> network);

}  // namespace sixfold::eval
